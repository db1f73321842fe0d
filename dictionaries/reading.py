"""What every reader of a dictionary gives back."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from store.records import Noun


@dataclass(frozen=True, slots=True)
class Part:
    """The nouns of one dictionary, or of one part of a dictionary that comes in several files."""

    dictionary: str
    nouns: Sequence[Noun]
    part: str = ""
    """Loading a part again replaces it. A word's senses are listed in the order of their parts' names."""


@dataclass(slots=True)
class Skipped:
    """What a reader left out, and why."""

    source: str = ""
    """The file being read."""
    items: list[tuple[str, int, str, str]] = field(default_factory=list)
    """File, line, reason and text."""

    def add(self, reason: str, text: str, line: int) -> None:
        self.items.append((self.source, line, reason, text))

    def counts(self) -> list[tuple[str, int]]:
        return Counter(reason for _, _, reason, _ in self.items).most_common()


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
