"""Holding the nouns of a very large dictionary in a temporary file, until they are saved a part at a time."""

import pickle
import tempfile
import weakref
import zlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from store.records import Noun

PARTS = 128
"""Parts are replaced by name when a dictionary is loaded again, so a word must always fall in the same one."""
MAX_HELD = 10_000


class Spool:
    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115  # it lives as long as any of the parts
        weakref.finalize(self, self._file.close)
        self._held: list[list[Noun]] = [[] for _ in range(PARTS)]
        self._offsets: list[list[int]] = [[] for _ in range(PARTS)]
        self._count = 0

    def add(self, noun: Noun) -> None:
        self._held[zlib.crc32(noun.word.encode()) % PARTS].append(noun)
        self._count += 1
        if self._count % MAX_HELD == 0:
            for nouns, offsets in zip(self._held, self._offsets, strict=True):
                offsets.append(self._file.tell())
                pickle.dump(nouns, self._file)
                nouns.clear()

    def parts(self, merge: Callable[[list[Noun]], list[Noun]]) -> Iterator[tuple[str, Collection[Noun]]]:
        """The name and nouns of every part, empty ones too. `merge` is given all the entries of a word together."""
        for part in range(PARTS):
            nouns = Spooled(lambda part=part: merge(self._load(part)))  # type: ignore[misc]
            yield f"{part:03}", nouns if self._count >= MAX_HELD else [*nouns]

    def _load(self, part: int) -> list[Noun]:
        nouns: list[Noun] = []
        for offset in self._offsets[part]:
            self._file.seek(offset)
            nouns += pickle.load(self._file)
        return nouns + self._held[part]


@dataclass(frozen=True, slots=True)
class Spooled(Collection[Noun]):
    load: Callable[[], list[Noun]]

    def __iter__(self) -> Iterator[Noun]:
        return iter(self.load())

    def __len__(self) -> int:
        return len(self.load())

    def __contains__(self, noun: object) -> bool:
        return noun in self.load()
