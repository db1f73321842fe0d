"""The records that pass between the packages."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Quotation:
    text: str
    author: str = ""


@dataclass(frozen=True, slots=True)
class Reference:
    """Where a dictionary sends its reader: "See Tical, n., 1", "See Marsh rosemary, under Marsh"."""

    word: str
    number: str = ""
    phrase: str = ""
    """The phrase that is meant, among those listed under `word`."""


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of a noun. `id` is stable, and unique among that noun's senses in one dictionary."""

    id: str
    definition: str = ""
    fields: tuple[str, ...] = ()
    """Subject labels, spelt out: "Zoology"."""
    usage: tuple[str, ...] = ()
    """Usage labels, spelt out: "obsolete", "rare", "plural"."""
    examples: tuple[str, ...] = ()
    quotations: tuple[Quotation, ...] = ()
    synonyms: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    """Cross-references, hypernyms and the like: words that hint at the meaning."""
    homograph: int = 1
    count: int | None = None
    """Occurrences in a sense-tagged corpus, where the dictionary gives them."""
    see: Reference | None = None
    """Set when the dictionary only refers to another entry. The store adds that entry's words to `definition`."""
    source: str = ""
    """Where the definition comes from, if that is owed credit: an address, or another dictionary's name."""
    licence: str = ""

    @property
    def labels(self) -> tuple[str, ...]:
        return self.fields + self.usage


@dataclass(frozen=True, slots=True)
class Phrase:
    """A fixed expression that a dictionary lists under a noun: "bat tick"."""

    text: str
    definition: str = ""


@dataclass(frozen=True, slots=True)
class Noun:
    """Everything one dictionary says of one noun, its homographs together."""

    lemma: str
    """Lower case unless it is a name."""
    senses: tuple[Sense, ...]
    plurals: tuple[str, ...] = ()
    """Only those the dictionary states."""
    variants: tuple[str, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    dictionary: str = ""
    language: str = "en"

    @property
    def word(self) -> str:
        return word_key(self.lemma)


@dataclass(frozen=True, slots=True)
class Document:
    source: str
    """URL or path."""
    title: str = ""
    date: str = ""
    revision: str = ""
    licence: str = ""


@dataclass(frozen=True, slots=True)
class Context:
    """One occurrence of a noun: `text[start:end]`, in its whole sentence."""

    id: str
    word: str
    text: str
    start: int
    end: int
    before: str = ""
    """The previous sentence."""
    after: str = ""
    """The next sentence."""
    is_name: bool = False
    """Part of a name, as in "World Bank": no seed, and no example in a default export."""
    document: int = 0
    """Equal for the contexts of one document; 0 for text that is not stored."""
    targeted: bool = False
    """Found only by a search for one sense, so it says nothing of how common that sense is."""


class Verdict(StrEnum):
    """What a person said of a context."""

    SENSE = "sense"
    NONE = "none"
    NAME = "name"
    NOT_NOUN = "not-noun"
    JUNK = "junk"
    UNCLEAR = "unclear"


@dataclass(frozen=True, slots=True)
class Answer:
    context: str
    verdict: Verdict
    sense: str | None = None
    """Set when, and only when, the verdict is SENSE."""
    annotator: str = ""


@dataclass(frozen=True, slots=True)
class Prediction:
    context: str
    sense: str | None
    """None means that no listed sense fits."""
    confidence: float
    accepted: bool
    method: str


def word_key(word: str) -> str:
    """The form under which a word is stored and looked up, whatever its case and spacing."""
    return " ".join(word.lower().split())


def context_id(word: str, sentence: str, start: int) -> str:
    """The same in any database, and as good as random, so that it also serves as a priority in sampling."""
    return hashlib.blake2b(f"{word}\0{start}\0{sentence}".encode(errors="replace"), digest_size=8).hexdigest()
