"""One file of a corpus, as every reader gets it."""

import codecs
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import RawIOBase
from itertools import chain
from typing import IO

from dictionaries.files import MAX_LINE_BYTES, decode, read_all
from store.errors import InputError

PART = 50_000
"""A long file counts as one document for about this many characters, or the cap would waste most of it."""
BLOCK = 2**20


@dataclass(frozen=True, slots=True)
class CorpusFile:
    name: str
    head: bytes
    """The first bytes of the content, which `stream` no longer has."""
    stream: IO[bytes]
    licence: str
    column: str
    """The column or key that has the text, if the user named one."""
    may_match: Callable[[str], bool]
    """False for text without a wanted noun, on which a reader need spend nothing more."""
    skipped: Counter[str]
    """Where a reader counts what it passes over, by kind."""

    def whole(self) -> bytes:
        return self.head + read_all(self.stream, self.name)

    def rewound(self) -> "Rewound":
        return Rewound(self.head, self.stream)

    def lines(self) -> Iterator[str]:
        wide = self.head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # cannot be cut at a line feed's byte
        blocks = [self.whole()] if wide else self._blocks()
        return chain.from_iterable(decode(block, self.name).removesuffix("\n").split("\n") for block in blocks)

    def _blocks(self) -> Iterator[bytes]:
        """Runs of whole lines."""
        block = self.head
        while block:
            rest = self.stream.readline(MAX_LINE_BYTES)
            if len(rest) == MAX_LINE_BYTES:
                raise InputError(f"{self.name} has a line of more than {MAX_LINE_BYTES >> 20} MB. Break it up.")
            yield block + rest
            block = self.stream.read(BLOCK)


class Rewound(RawIOBase):
    """A stream from its first byte, though `head` has been read from it."""

    def __init__(self, head: bytes, stream: IO[bytes]) -> None:
        self._head, self._stream = head, stream
        self._position = 0
        self.tail = b""
        """The last bytes that were read."""

    def read(self, size: int = -1) -> bytes:
        data, self._head = (self._head[:size], self._head[size:]) if self._head else (self._stream.read(size), b"")
        self._position += len(data)
        self.tail = (self.tail + data[-4:])[-4:]
        return data

    def tell(self) -> int:
        return self._position
