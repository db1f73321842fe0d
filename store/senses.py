"""An entry's senses as people's edits leave them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from store.database import Database
from store.details import unpack_sense
from store.records import Sense


@dataclass(frozen=True, slots=True)
class Amended:
    sense: Sense
    """As its dictionary has it, or as a person first added it."""
    listed: bool
    edited: bool = False
    wording: str | None = None
    hidden: bool = False
    merged_into: str | None = None


def read_amended(db: Database, noun: int) -> dict[str, Amended]:
    """Every sense that the entry in row `noun` ever had, by id: the dictionary's in its order, then people's own."""
    rows = db.execute(
        """SELECT key, definition, details, listed, edit NOT NULL, wording, hidden, merged_into
        FROM amended_senses WHERE noun = ? ORDER BY retired, part, position""",
        (noun,),
    )
    return {
        key: Amended(unpack_sense(key, definition, details), bool(listed), bool(edited), wording, bool(hidden), target)
        for key, definition, details, listed, edited, wording, hidden, target in rows
    }


def load_amended(db: Database, word: str) -> dict[str, Amended]:
    return read_amended(db, db.value("SELECT id FROM inventory WHERE word = ?", (word,)))


def find_heirs(senses: Mapping[str, Amended]) -> dict[str, str]:
    """For each sense, the listed one that now has its answers. A hidden or retired sense has none."""
    heirs = {}
    for key, heir in senses.items():
        while heir.merged_into:
            heir = senses[heir.merged_into]
        if heir.listed:
            heirs[key] = heir.sense.id
    return heirs


def listed_senses(senses: Mapping[str, Amended], resolve: Callable[[Sense], Sense]) -> tuple[Sense, ...]:
    """The senses to tag against, each with all that were merged into it. `resolve` follows a cross-reference."""

    def whole(own: Amended) -> Sense:
        parts = [whole(other) for other in senses.values() if other.merged_into == own.sense.id and other.edited]
        sense = _joined([resolve(own.sense), *parts]) if parts else resolve(own.sense)
        return sense if own.wording is None else replace(sense, definition=own.wording, see=None)

    return tuple(whole(own) for own in senses.values() if own.listed)


def _joined(parts: Sequence[Sense]) -> Sense:
    """A label that restricts a sense holds for the whole only if it holds for each part."""

    def union(name: str) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(item for part in parts for item in getattr(part, name)))

    def credit(name: str) -> str:
        return " | ".join(dict.fromkeys(filter(None, (getattr(part, name) for part in parts))))

    counts = [part.count for part in parts if part.count is not None]
    return replace(
        parts[0],
        definition=" / ".join(dict.fromkeys(part.definition for part in parts if part.definition)),
        fields=union("fields") if all(part.fields for part in parts) else (),
        usage=tuple(label for label in parts[0].usage if all(label in part.usage for part in parts)),
        examples=union("examples"),
        quotations=union("quotations"),
        synonyms=union("synonyms"),
        related=union("related"),
        count=sum(counts) if counts else None,
        see=None,
        source=credit("source"),
        licence=credit("licence"),
    )
