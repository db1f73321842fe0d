"""What every reader of a dictionary gives back."""

from collections import Counter
from collections.abc import Sequence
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
