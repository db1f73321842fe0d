"""Finding nouns in a text. A cheap scan comes first; only paragraphs that it hits are split into sentences."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from harvest.grammar import is_everyday, is_noun
from harvest.inflections import rival_singulars, searched_forms
from harvest.names import Names
from harvest.sentences import paragraphs, split_sentences, tidy
from store.records import Context, Noun, context_id

_FOLD = bytes(ord(letter.lower()) if letter.isalnum() else ord(" ") for letter in map(chr, range(256)))
_GAP = re.compile(r"[\s-]+")
# The word is only a piece of a compound, a contraction, an address or a file name. A possessive is none of these.
_JOINED_LEFT = re.compile(r"(?:[\w\u0300-\u036f/\\@#]|\w[-‐‑'’.])$")
_JOINED_RIGHT = re.compile(r"[\w\u0300-\u036f/\\@]|[-‐‑.]\w|-(?:[\"”]| and | or )|['’](?![sS]\b)\w")

Counts = Callable[[], Counter[bytes]]
"""How often a document has each word; counted only if that is asked."""


@dataclass(frozen=True, slots=True)
class Occurrence:
    """`text[start:end]` of the text that was searched. `context` has its sentence, tidied, and offsets into that."""

    context: Context
    start: int
    end: int
    language: str


class NounFinder:
    """Finds a set of nouns, in any inflection, in about the same time whatever the size of the set."""

    def __init__(self, nouns: Iterable[Noun]) -> None:
        self._by_first_word: defaultdict[bytes, list[tuple[str, Noun]]] = defaultdict(list)
        for noun in nouns:
            for form in sorted({_GAP.sub(" ", form) for form in searched_forms(noun)}):
                if words := _fold(form).split():
                    self._by_first_word[words[0]].append((form, noun))

    def may_match(self, text: str) -> bool:
        """False if none of the nouns is in `text`, which may still have markup."""
        return not self._by_first_word.keys().isdisjoint(_fold(_composed(text)).split())

    def find(self, text: str) -> list[Occurrence]:
        """Every use of the nouns as nouns, in the order of the text, with names flagged.

        Occurrences overlap where two of the nouns fit, as "sea bass" and "bass" do.
        """
        return [found for found in self.candidates(text) if found.context.is_name or is_used_as_noun(found)]

    def candidates(self, text: str) -> Iterator[Occurrence]:
        """Like `find`, but without the costly test that tells nouns from verbs."""
        names = Names(text)
        counts = cache(lambda: Counter(_fold(text).split()))
        wanted = self._by_first_word.keys()
        for start, end in paragraphs(text):
            paragraph = text[start:end]
            words = _fold(paragraph).split(b" ")
            if not wanted.isdisjoint(words):
                yield from _in_sentences(paragraph, start, self._matches(paragraph, words, counts), names)

    def _matches(self, paragraph: str, words: list[bytes], counts: Counts) -> Iterator[tuple[int, int, Noun]]:
        start = 0
        for word in words:
            for form, noun in self._by_first_word.get(word, ()):
                end = start + len(form)
                if " " in form:
                    spaced = re.match(r"[\s-]+".join(map(re.escape, form.split())), paragraph[start : end + 20].lower())
                    if spaced:
                        yield start, start + spaced.end(), noun
                elif paragraph[start:end].lower() == form and not _is_anothers_plural(form, noun, counts):
                    yield start, end, noun
            start += len(word) + 1


def is_used_as_noun(found: Occurrence) -> bool:
    return is_noun(found.context, found.language)


def _is_anothers_plural(form: str, noun: Noun, counts: Counts) -> bool:
    """ "Leaves" are a leaf's. "Bases" are a base's, unless the document speaks more of a basis."""
    rivals = rival_singulars(form) if noun.language == "en" else None
    if not rivals or noun.word not in rivals or form == noun.word:
        return False
    regular, irregular = rivals
    if not is_everyday(regular if noun.word == irregular else irregular):
        return False
    if form.endswith("ves") or not is_everyday(regular):
        return noun.word == regular
    return (noun.word == regular) == (counts()[_fold(irregular)] > counts()[_fold(regular)])


def _in_sentences(
    paragraph: str, offset: int, matches: Iterable[tuple[int, int, Noun]], names: Names
) -> Iterator[Occurrence]:
    spans = split_sentences(paragraph)
    starts = [start for start, _ in spans]
    sentences = ["", *(tidy(paragraph[start:end]).rstrip() for start, end in spans), ""]
    for start, end, noun in matches:
        index = bisect_right(starts, start)
        if not index:
            continue
        before, sentence, after = sentences[index - 1 : index + 2]
        left, word = tidy(paragraph[starts[index - 1] : start]), tidy(paragraph[start:end])
        right = sentence[len(left) + len(word) :]
        if not sentence.startswith(left + word) or _JOINED_LEFT.search(left[-2:]) or _JOINED_RIGHT.match(right):
            continue
        context = Context(
            id=context_id(noun.word, sentence, len(left)),
            word=noun.word,
            text=sentence,
            start=len(left),
            end=len(left) + len(word),
            before=before,
            after=after,
            is_name=names.is_name(left, word, right, noun.lemma),
        )
        yield Occurrence(context, offset + start, offset + end, noun.language)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\xad", ""))


def _fold(text: str) -> bytes:
    """One byte a character: lower case for Latin-1's letters and digits, and a space for all else."""
    return text.encode("latin-1", "replace").translate(_FOLD)
