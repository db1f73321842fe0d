"""What a repair gives back. Light to import, since a command's options name the default."""

from dataclasses import dataclass

DEFAULT_CONFIDENCE = 0.7


@dataclass(frozen=True, slots=True)
class Change:
    """One noun that was replaced."""

    word: str
    """The lemma of the source's noun, which is `source[start:end]`."""
    start: int
    end: int
    old: str
    new: str
    """The lemma that the engine chose, and the one in its place."""
    before: str
    after: str
    """The noun with the words round it that changed too."""
    sense: str
    old_sense: str
    """The gloss of what the noun means here, and of what the engine's word stands for."""
    confidence: float
    """The chance that the new word is right and the engine's is not."""
    flags: tuple[str, ...]
    """Agreement that may be left to mend."""

    @property
    def reason(self) -> str:
        return f'"{self.word}" here means "{self.sense}"; {self.old} is for "{self.old_sense}"'


@dataclass(frozen=True, slots=True)
class Repair:
    source: str
    original: str
    text: str
    """The engine's translation, and the same repaired."""
    changes: tuple[Change, ...]
