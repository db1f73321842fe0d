"""Recognising the dictionary's phrases: a "bat tick" is a fly, and no example of any sense of "bat"."""

import re
from collections.abc import Iterable
from functools import lru_cache

from store.records import Context, Noun, Phrase
from tagging.terms import terms_of

_TOKEN = re.compile(r"[^\W_]+(?:['’]s\b)?|[^\w\s-]")
_SLACK = 12
"""How many characters inflections may add to a phrase."""
_PLURALS = {"feet", "geese", "lice", "mice", "teeth"}
_POSSESSIVES = {"my", "your", "his", "her", "its", "our", "their", "one's"}


class Phrases:
    """A phrase is found in any inflection, with spaces or hyphens between its words but no punctuation."""

    def __init__(self, noun: Noun) -> None:
        self._language = noun.language
        own = self._stems(_TOKEN.findall(noun.word))
        self._patterns = []
        content = len(terms_of(noun.word, noun.language))
        for phrase in sorted(noun.phrases, key=lambda phrase: -len(phrase.text)):
            stems = self._stems(_TOKEN.findall(phrase.text.lower().removeprefix("to ")))
            place = next((i for i in range(len(stems)) if stems[i : i + len(own)] == own), None)
            # Without a content word of its own ("on the bow"), a phrase is more often met as ordinary grammar.
            if place is not None and len(terms_of(phrase.text, noun.language)) > content and len(stems) > len(own):
                self._patterns.append((phrase, stems[:place][::-1], stems[place + len(own) :]))
        self._neighbours = {(before or after)[0] for _, before, after in self._patterns}
        self._reach = max((len(phrase.text) for phrase, *_ in self._patterns), default=0) + _SLACK

    def find(self, context: Context) -> Phrase | None:
        """The longest phrase that this occurrence of the noun is part of."""
        if not self._patterns:
            return None
        text, start, end = context.text, context.start, context.end
        preceding = _TOKEN.findall(text[max(0, start - self._reach) : start])[::-1]
        following = _TOKEN.findall(re.sub(r"^['’]s\b", "", text[end : end + self._reach]))
        left, right = self._stems(preceding), self._stems(following)
        if self._neighbours.isdisjoint(left[:1] + right[:1]):
            return None
        for phrase, before, after in self._patterns:
            is_there = left[: len(before)] == before and right[: len(after)] == after
            if is_there and not (after and _is_verb_for_noun(following[len(after) - 1], phrase)):
                return phrase
        return None

    def _stems(self, tokens: Iterable[str]) -> list[str]:
        return [_stem(token, self._language) for token in tokens]


def _is_verb_for_noun(last: str, phrase: Phrase) -> bool:
    """A compound ends in its noun or that noun's plural: "the crane flew" has no crane fly."""
    text, last = phrase.text.lower(), last.lower()
    return not (text.startswith("to ") or last in text or last.endswith(("s", "men")) or last in _PLURALS)


@lru_cache(50_000)
def _stem(token: str, language: str) -> str:
    token = token.lower().replace("’", "'")
    return "one's" if token in _POSSESSIVES else "".join(terms_of(token, language)) or token
