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
from harvest.language import is_foreign
from harvest.limits import Limits
from harvest.occurrences import NounFinder
from harvest.repeats import Repeats, page_lines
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
    site: str = ""
    """Set for a web page, so that the lines which its site repeats can be told."""
    not_nouns: frozenset[int] = frozenset()
    """Where the words begin that a tagged corpus calls something else."""


class Pool:
    """The usable contexts with the least ids, of those offered."""

    def __init__(self, size: int, language: str, repeats: Repeats) -> None:
        self.repeats = repeats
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
                self.repeats.forget_beyond(self._last_id)

    def __iter__(self) -> Iterator[Sourced]:
        ordered = sorted(self._items, key=lambda item: (item.context.id, item.key, item.document.source))
        distinct = (next(copies) for _, copies in groupby(ordered, lambda item: item.context.id))
        return islice(filter(self._passes, distinct), self._size)

    def _passes(self, item: Sourced) -> bool:
        if item.context.id in self.repeats:
            return False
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
    def __init__(self, nouns: Iterable[Noun], limits: Limits, beside: "Sampler | None" = None) -> None:
        """A sampler made `beside` another shares with it what is known of repeated lines."""
        by_word = {noun.word: noun for noun in nouns}
        self.finder = NounFinder(by_word.values())
        self._languages = {word: noun.language for word, noun in by_word.items()}
        self._cap = limits.per_document
        size = 2 * limits.per_word + 100  # near-duplicates are dropped later, and the rest must still fill the limit
        self.samples: dict[str, Sample] = {}
        for word, language in self._languages.items():
            nouns_seen, names_seen = [
                beside._pool(word, is_name).repeats if beside else Repeats() for is_name in (False, True)
            ]
            self.samples[word] = Sample(Pool(size, language, nouns_seen), Pool(size, language, names_seen))

    def add(self, text: Text, origin: str = "") -> None:
        body = unicodedata.normalize("NFC", _INVISIBLE.sub("", text.body))
        cased, punctuated = not body.islower(), any(stop in body for stop in ".!?")
        found: defaultdict[tuple[str, bool], dict[str, Context]] = defaultdict(dict)
        for occurrence in self.finder.candidates(body):
            context = occurrence.context
            self.samples[context.word].occurrences += 1
            wanted = self._pool(context.word, context.is_name).wants(context)
            is_other = " " not in context.word and occurrence.start in text.not_nouns
            if wanted and not is_other and is_whole(context.text, cased=cased, punctuated=punctuated):
                found[context.word, context.is_name].setdefault(context.id, context)
        if not found:
            return
        key = hashlib.blake2b(body.encode(), digest_size=12).hexdigest()
        lines = page_lines(body) if text.site else frozenset()
        for (word, is_name), by_id in found.items():
            pool = self._pool(word, is_name)
            for context_id in by_id if lines else ():
                pool.repeats.note(context_id, text.site, lines)
            contexts = [by_id[context_id] for context_id in sorted(by_id)]
            if len(contexts) > self._cap:
                contexts = [*islice((c for c in contexts if is_usable(c, self._languages[word])), self._cap + 1)]
                self.samples[word].capped |= len(contexts) > self._cap and not is_name
            pool.add(Sourced(key, text.document, context, origin) for context in contexts[: self._cap])

    def _pool(self, word: str, is_name: bool) -> Pool:
        return self.samples[word].names if is_name else self.samples[word].nouns


def is_usable(context: Context, language: str) -> bool:
    """Whether the word is a noun, not merely quoted, in a sentence of `language` and not a heading or a caption."""
    text = context.text
    if text[: context.start].endswith(('"', "“", "«")) and text[context.end :].lstrip(",.").startswith(('"', "”", "»")):
        return False
    if text.count(" ") < _SHORT_SENTENCE and not has_verb(context, language):
        return False
    return (context.is_name or is_noun(context, language)) and not is_foreign(text, language)
