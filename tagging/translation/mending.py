"""Putting another noun into a sentence, with the words round it made to agree."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from store.bilinguals import COMMON_GENDER, Equivalent
from tagging.translation.grammars import GRAMMARS, Forms, Grammar

REACH = 300
"""Characters read on each side of the noun."""
_TOKEN = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*(?:['’](?=\w))?|\d+|\S")
_ONE_OF = re.compile(r"(?:alg|ning)?un[oa]s?|(?:chac|auc)?une?")
_ENDINGS = ("", "e", "o", "f", "x", "r", "l", "er", "et", "eur", "és", "án", "ón", "z")
"""That an adjective's masculine may have, where its other forms have something else."""


class Token(NamedTuple):
    start: int
    end: int
    word: str
    """In lower case, and in its full form: "le" for "L'"."""


@dataclass(frozen=True, slots=True)
class Swap:
    """A noun of the translation, and the one to take its place."""

    start: int
    end: int
    old: Equivalent
    new: Equivalent
    is_plural: bool
    """In the source. It counts only where neither the old noun nor its determiner shows the number."""


@dataclass(frozen=True, slots=True)
class Mend:
    """`phrase` takes the place of `text[start:end]`."""

    start: int
    end: int
    phrase: str
    flags: tuple[str, ...]
    """What a person should check."""


def mend(text: str, swap: Swap, language: str, is_adjective: Callable[[str], bool], bounds: tuple[int, int]) -> Mend:
    """Nothing outside `bounds` is changed, since it belongs to other nouns."""
    if language in GRAMMARS:
        return _Phrase(text, swap, GRAMMARS[language], is_adjective, bounds).mend()
    written = text[swap.start : swap.end]
    is_plural = written.lower() != swap.old.lemma.lower()
    flags = [f'Agreement is not mended in "{language}"']
    if is_plural and not swap.new.plural:
        flags.append(f'The plural of "{swap.new.lemma}" is not known')
    noun = (is_plural and swap.new.plural) or swap.new.lemma
    return Mend(swap.start, swap.end, _cased(noun, written), tuple(flags))


class _Phrase:
    def __init__(
        self, text: str, swap: Swap, grammar: Grammar, is_adjective: Callable[[str], bool], bounds: tuple[int, int]
    ) -> None:
        self._text, self._swap, self._grammar, self._is_adjective = text, swap, grammar, is_adjective
        self._left = self._tokens(max(bounds[0], swap.start - REACH), swap.start)[::-1]
        self._right = self._tokens(swap.end, swap.end + REACH)
        self._ceiling = bounds[1]
        self._is_plural = self._number()
        self._gender = swap.old.gender if swap.new.gender == COMMON_GENDER else swap.new.gender
        if swap.new.gender == COMMON_GENDER and self._gender not in ("m", "f"):
            self._gender = ""
        genders = [("m", "f").index(swap.old.gender)] if swap.old.gender in ("m", "f") else [0, 1]
        self._old_columns = [2 * self._is_plural + gender for gender in genders]
        self._is_changing = self._gender in ("m", "f") and self._gender != swap.old.gender
        self._flags: list[str] = []

    def mend(self) -> Mend:
        swap = self._swap
        noun = (self._is_plural and swap.new.plural) or swap.new.lemma
        if not self._gender and swap.new.gender != COMMON_GENDER:
            self._flags.append(f'The gender of "{swap.new.lemma}" is not known')
        start, opening = self._before(noun)
        end, closing = self._after()
        phrase = opening + _cased(noun, self._text[swap.start : swap.end]) + closing
        return Mend(start, end, phrase, tuple(self._flags))

    def _before(self, noun: str) -> tuple[int, str]:
        """From where the words before the noun change, and what they become."""
        grammar, words = self._grammar, []
        modifiers = [*self._modifiers()]
        following = noun.lower()
        for place, (token, forms) in enumerate(modifiers):
            preposition, word = grammar.contractions.get(token.word, ("", token.word))
            word = self._agreeing(word, forms)
            following = grammar.adapt(word, following, self._gender, place == 0)
            words.append((token, following))
            if preposition:
                following = grammar.adapt(preposition, following, self._gender, False)
                words.append((token, following))
        written: list[tuple[Token, str]] = []
        for token, word in reversed(words):
            pair = (written[-1][1], word) if written else None
            if joined := next((short for short, parts in grammar.contractions.items() if parts == pair), None):
                written[-1] = written[-1][0], joined
            else:
                written.append((token, word))
        return self._spell([token for token, _ in reversed(modifiers)], written)

    def _spell(self, old: Sequence[Token], new: Sequence[tuple[Token, str]]) -> tuple[int, str]:
        """The opening words that stay the same are left as they were typed."""
        same = 0
        while same < min(len(old), len(new)) and _plain(self._written(old[same])) == new[same][1]:
            same += 1
        if same == len(old) == len(new):
            return self._swap.start, ""
        start = old[min(same, len(old) - 1)].start
        apostrophe = "’" if "’" in self._text else "'"
        parts = []
        for place, (token, word) in enumerate(new[same:], same):
            model = self._written(token)
            is_second_half = place > 0 and new[place - 1][0] == token
            cased = word if is_second_half and not model.isupper() else _cased(word, model)
            parts.append(cased.replace("'", apostrophe) if word.endswith("'") else f"{cased} ")
        return start, "".join(parts)

    def _modifiers(self) -> Iterator[tuple[Token, Forms | None]]:
        """Outwards from the noun: adjectives, determiner, quantifier, and a word that may elide or contract."""
        grammar, is_determined = self._grammar, False
        for place, token in enumerate(self._left):
            word = grammar.contractions.get(token.word, ("", token.word))[1]
            if forms := _row(word, grammar.quantifiers):
                yield token, forms
            elif not is_determined and (forms := _row(word, grammar.determiners)):
                is_determined = True
                yield token, forms
            elif not is_determined and word not in grammar.prepositions and (forms := self._prenominal(place)):
                yield token, forms
            elif not is_determined and (word in grammar.numerals or word.isdigit() or self._is_within(place)):
                yield token, None
            else:
                if word in grammar.prepositions or word in grammar.conjunctions:
                    yield token, None
                self._check_outer(place, is_determined)
                return
            if word != token.word:
                return

    def _prenominal(self, place: int) -> Forms | None:
        """A word such as "limpia" is a verb before a bare noun, and an adjective after a determiner."""
        word, grammar = self._left[place].word, self._grammar
        outer = (grammar.contractions.get(t.word, ("", t.word))[1] for t in self._left[place + 1 : place + 3])
        is_inside = any(_row(w, grammar.determiners) or w in grammar.adverbs | grammar.prepositions for w in outer)
        return _row(word, grammar.adjectives) or (self._adjective(word) if is_inside else None)

    def _is_within(self, place: int) -> bool:
        """Whether the word only qualifies or joins the noun's adjectives."""
        word, grammar = self._left[place].word, self._grammar
        if not place or place + 1 == len(self._left):
            return False
        return word in grammar.adverbs or (word in grammar.conjunctions and bool(self._prenominal(place + 1)))

    def _check_outer(self, place: int, is_determined: bool) -> None:
        """Flag "one of the", and a determiner beyond a word that is not known. `place` is where the phrase ended."""
        grammar, outer = self._grammar, self._left[place : place + 2]
        if not self._is_changing:
            return
        if outer[0].word in grammar.prepositions | grammar.conjunctions:
            if outer[0].word == "de" and outer[1:] and _ONE_OF.fullmatch(outer[1].word):
                self._flag(outer[1])
        elif is_determined:
            if self._left[place - 1].word == "des" and _ONE_OF.fullmatch(outer[0].word):
                self._flag(outer[0])
        elif outer[0].word.isalpha() and outer[1:] and _row(outer[1].word, grammar.determiners):
            self._flag(outer[1])

    def _after(self) -> tuple[int, str]:
        """To where the adjectives after the noun change, and what they become."""
        grammar, right = self._grammar, self._right
        end, closing, place = self._swap.end, "", 0
        if not self._is_changing:
            return end, closing
        while place < len(right) and right[place].end <= self._ceiling:
            token = right[place]
            following = right[place + 1].word if place + 1 < len(right) else ""
            is_link = token.word in grammar.conjunctions and (
                following in grammar.adverbs or self._adjective(following)
            )
            if (place and is_link) or token.word in grammar.adverbs or token.word.endswith(("ment", "mente")):
                place += 1
            elif forms := self._adjective(token.word):
                # Before an object it may be a verb: "la grúa limpia el puerto".
                if _row(following, grammar.determiners) and not grammar.adjective_ending.fullmatch(forms[0]):
                    break
                if (word := self._agreeing(token.word, forms, strictly=True)) != token.word:
                    closing += self._text[end : token.start] + _cased(word, self._written(token))
                    end = token.end
                place += 1
            else:
                break
        self._check_rest(right[place:])
        return end, closing

    def _check_rest(self, rest: Sequence[Token]) -> None:
        """Flag what may agree with the old noun from afar. Telling whether it does would take a parser."""
        grammar, is_predicate = self._grammar, False
        for place, token in enumerate(rest):
            word, previous = token.word, rest[place - 1].word if place else ""
            if word in ".!?":
                return
            forms = _row(word, grammar.pronouns)
            if grammar.language == "es" and place + 1 < len(rest) and rest[place + 1].word in ("que", "cual", "cuales"):
                forms = forms or _row(grammar.contractions.get(word, ("", word))[1], grammar.determiners[:1])
            if is_predicate or previous == "," or not place or (place == 2 and rest[0].word in grammar.prepositions):
                forms = forms or self._adjective(word)
            if forms:
                if self._agreeing(word, forms, strictly=True) != word or word in grammar.contractions:
                    self._flag(token)
            elif (is_predicate or not place) and self._looks_inflected(word):
                self._flag(token)
            is_predicate = word in grammar.copulas or (is_predicate and word in grammar.adverbs)

    def _looks_inflected(self, word: str) -> bool:
        """Whether an unknown word ends as an adjective of the old noun could."""
        grammar = self._grammar
        if word in grammar.prepositions | grammar.conjunctions | grammar.adverbs | grammar.copulas:
            return False
        if word in grammar.contractions or _row(word, grammar.determiners):
            return False
        endings = ("(?:[éiu]|[aeiou]n?[^aeiou])(?<!ait)", "[^aeo]e") if grammar.language == "fr" else ("o", "a")
        return any(re.search(f"{endings[c % 2]}{'[sx]' * self._is_plural}$", word) for c in self._old_columns)

    def _adjective(self, word: str) -> Forms | None:
        grammar = self._grammar
        if word in grammar.prepositions or word in grammar.copulas or not word.isalpha():
            return None
        if _row(word, grammar.determiners) or word in grammar.contractions:
            return None
        if forms := _row(word, grammar.adjectives):
            return forms
        masculines = (word[: len(word) - cut] + ending for cut in range(min(7, len(word) - 1)) for ending in _ENDINGS)
        known = (m for m in masculines if grammar.adjective_ending.fullmatch(m) or self._is_adjective(m))
        # "trabajadora" gives "trabajador" only at the second try, so the rules have the last word.
        return next((forms for forms in map(grammar.adjective_forms, known) if word in forms), None)

    def _agreeing(self, word: str, forms: Forms | None, *, strictly: bool = False) -> str:
        """With `strictly`, only a word that agreed with the old noun changes; another belongs to some other noun."""
        if not forms or (strictly and not any(forms[column] == word for column in self._old_columns)):
            return word
        gender = self._gender or self._swap.old.gender
        if gender not in ("m", "f"):
            return word
        is_plural = word in forms[2:] and (self._is_plural or word not in forms[:2])
        return forms[2 * is_plural + (gender == "f")]

    def _number(self) -> bool:
        old, written = self._swap.old, _plain(self._text[self._swap.start : self._swap.end])
        if old.plural.lower() != old.lemma.lower():
            return written != old.lemma.lower()
        for token in self._left[:3]:
            word = self._grammar.contractions.get(token.word, ("", token.word))[1]
            if forms := _row(word, self._grammar.determiners):
                return word not in forms[:2]
        return self._swap.is_plural

    def _flag(self, token: Token) -> None:
        self._flags.append(f'"{self._written(token)}" may have to agree with "{self._swap.new.lemma}"')

    def _written(self, token: Token) -> str:
        return self._text[token.start : token.end]

    def _tokens(self, start: int, end: int) -> list[Token]:
        # One character more, so that an apostrophe just before the noun is seen to be an elision.
        found = [t for t in _TOKEN.finditer(self._text, start, end + 1) if t.end() <= end]
        return [Token(*t.span(), self._grammar.full_forms.get(_plain(t[0]), _plain(t[0]))) for t in found]


def _row(word: str, table: Sequence[Forms]) -> Forms | None:
    return next((forms for forms in table if word in forms), None)


def _plain(word: str) -> str:
    return word.lower().replace("’", "'")


def _cased(word: str, model: str) -> str:
    if model.isupper() and sum(map(str.isalpha, model)) > 1:
        return word.upper()
    return word[0].upper() + word[1:] if model[0].isupper() else word
