"""What every reader of a dictionary gives back."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from store.picks import Pick
from store.records import Context, Document, Noun, word_key
from store.translations import Translation


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence that a lexicon files under a sense, and who or what put it there."""

    line: int
    context: Context
    document: Document
    origin: str
    """Either "person" or the name of a method."""
    confidence: float = 1.0
    accepted: bool = True
    pick: Pick | None = None

    @property
    def is_answer(self) -> bool:
        return self.origin == "person" and self.accepted


@dataclass(frozen=True, slots=True)
class Additions:
    """What a finished lexicon has for one sense, beside what any dictionary has."""

    word: str
    sense: str
    translations: Sequence[tuple[str, Translation]]
    """Each with its language, which is empty where the file does not say."""
    examples: Sequence[Example]


@dataclass(frozen=True, slots=True)
class Part:
    """The nouns of one dictionary, or of one part of a dictionary that comes in several files."""

    dictionary: str
    nouns: Collection[Noun]
    part: str = ""
    """Loading a part again replaces it. A word's senses are listed in the order of their parts' names."""
    language: str | None = None
    """Where the file states it."""
    additions: Sequence[Additions] = ()


@dataclass(slots=True)
class Skipped:
    """What a reader left out, and why."""

    source: str = ""
    """The file being read."""
    items: list[tuple[str, int, str, str]] = field(default_factory=list)
    """File, line, reason and text."""
    unlisted: Counter[str] = field(default_factory=Counter)
    """By reason, what a file of gigabytes has too much of to list."""

    def add(self, reason: str, text: str, line: int) -> None:
        self.items.append((self.source, line, reason, text))

    def counts(self) -> list[tuple[str, int]]:
        return (Counter(reason for _, _, reason, _ in self.items) + self.unlisted).most_common()


@dataclass(frozen=True, slots=True)
class Source:
    """An open file, and what its reader needs to know."""

    name: Path
    stream: IO[bytes]
    skipped: Skipped
    language: str | None = None
    """The one that the user asked for."""
    report: Callable[[str], object] = lambda progress: None
    """Is told how far a long reading has come."""


def derived_id(lemma: str, meaning: str) -> str:
    """An id made from the words of a sense and not from its place, so that reordering a file moves no answer."""
    digest = hashlib.sha256(" ".join(re.findall(r"\w+", meaning.lower())).encode()).hexdigest()
    return f"{word_key(lemma).replace(' ', '_')}.{digest[:6]}"


def language_code(tag: str) -> str:
    """The language without its region: "en" for "en-GB"."""
    return re.split("[-_]", tag.strip().lower())[0]


def merge_nouns(nouns: Iterable[Noun]) -> list[Noun]:
    """One noun for each word, with the senses of all its entries in order. It is a name only if all of them are."""
    groups: defaultdict[str, list[Noun]] = defaultdict(list)
    for noun in nouns:
        groups[noun.word].append(noun)
    return [group[0] if len(group) == 1 else _merge(word, group) for word, group in groups.items()]


def _merge(word: str, group: list[Noun]) -> Noun:
    return Noun(
        lemma=word if any(noun.lemma == word for noun in group) else group[0].lemma,
        senses=tuple(sense for noun in group for sense in noun.senses),
        plurals=tuple(dict.fromkeys(plural for noun in group for plural in noun.plurals)),
        variants=tuple(dict.fromkeys(variant for noun in group for variant in noun.variants)),
        phrases=tuple(phrase for noun in group for phrase in noun.phrases),
    )


def clean(text: str) -> str:
    """With single spaces, and without half of a surrogate pair, which JSON can hold and a database cannot."""
    text = " ".join(text.split())
    return text if text.isascii() else unicodedata.normalize("NFC", text.encode(errors="replace").decode())
