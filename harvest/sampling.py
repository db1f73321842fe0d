"""From documents to an even sample of each noun's contexts, in bounded memory and without a database.

A context's id is a hash of its content, so the contexts with the least ids are a random sample that depends
neither on the order of the documents nor on how they were shared out. Only those are ever given to the tagger.
"""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from harvest.grammar import has_verb, is_noun
from harvest.limits import Limits
from harvest.occurrences import NounFinder
from harvest.sentences import is_whole
from store.contexts import Sourced
from store.records import Context, Document, Noun

_SHORT_SENTENCE = 12
_INVISIBLE = re.compile(r"[\xad\x1b](?:(?<=\x1b)\[[\d;]*m)?")  # soft hyphens and a terminal's colour codes


@dataclass(frozen=True, slots=True)
class Text:
    """A document's running text, with blank lines between paragraphs."""

    document: Document
    body: str


class Pool:
    """The usable contexts with the least ids, of those offered."""

    def __init__(self, size: int, language: str) -> None:
        self._size = size
        self._language = language
        self._items: list[Sourced] = []
        self._passed: set[str] = set()
        self._last_id: str | None = None

    def wants(self, context: Context) -> bool:
        return self._last_id is None or context.id <= self._last_id

    def add(self, items: Iterable[Sourced]) -> None:
        self._items.extend(items)
        if len(self._items) > 3 * self._size:
            self._items = [*self]
            self._passed = {item.context.id for item in self._items}
            if len(self._items) == self._size:
                self._last_id = self._items[-1].context.id

    def __iter__(self) -> Iterator[Sourced]:
        ordered = sorted(self._items, key=lambda item: (item.context.id, item.key, item.document.source))
        distinct = (next(copies) for _, copies in groupby(ordered, lambda item: item.context.id))
        return islice(filter(self._passes, distinct), self._size)

    def _passes(self, item: Sourced) -> bool:
        if item.context.id not in self._passed and is_usable(item.context, self._language):
            self._passed.add(item.context.id)
        return item.context.id in self._passed


@dataclass(slots=True)
class Sample:
    """What a source has offered of one word."""

    nouns: Pool
    names: Pool
    occurrences: int = 0
    capped: bool = False
    """Some document had more than its share."""


class Sampler:
    def __init__(self, nouns: Iterable[Noun], limits: Limits) -> None:
        by_word = {noun.word: noun for noun in nouns}
        self._finder = NounFinder(by_word.values())
        self._languages = {word: noun.language for word, noun in by_word.items()}
        self._cap = limits.per_document
        size = 2 * limits.per_word + 100  # near-duplicates are dropped later, and the rest must still fill the limit
        self.samples = {
            word: Sample(Pool(size, language), Pool(size, language)) for word, language in self._languages.items()
        }

    def add(self, text: Text) -> None:
        body = unicodedata.normalize("NFC", _INVISIBLE.sub("", text.body))
        cased, punctuated = not body.islower(), any(stop in body for stop in ".!?")
        found: defaultdict[tuple[str, bool], dict[str, Context]] = defaultdict(dict)
        for occurrence in self._finder.candidates(body):
            context = occurrence.context
            self.samples[context.word].occurrences += 1
            wanted = self._pool(context.word, context.is_name).wants(context)
            if wanted and is_whole(context.text, cased=cased, punctuated=punctuated):
                found[context.word, context.is_name].setdefault(context.id, context)
        if not found:
            return
        key = hashlib.blake2b(body.encode(), digest_size=12).hexdigest()
        for (word, is_name), by_id in found.items():
            contexts = [by_id[context_id] for context_id in sorted(by_id)]
            if len(contexts) > self._cap:
                contexts = [*islice((c for c in contexts if is_usable(c, self._languages[word])), self._cap + 1)]
                self.samples[word].capped |= len(contexts) > self._cap and not is_name
            self._pool(word, is_name).add(Sourced(key, text.document, context) for context in contexts[: self._cap])

    def _pool(self, word: str, is_name: bool) -> Pool:
        return self.samples[word].names if is_name else self.samples[word].nouns


def is_usable(context: Context, language: str) -> bool:
    """Whether the word is used as a noun, not merely quoted, in a sentence and not a heading or a caption."""
    text = context.text
    if text[: context.start].endswith(('"', "“", "«")) and text[context.end :].lstrip(",.").startswith(('"', "”", "»")):
        return False
    if text.count(" ") < _SHORT_SENTENCE and not has_verb(context, language):
        return False
    return context.is_name or is_noun(context, language)
