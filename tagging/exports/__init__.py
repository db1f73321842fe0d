"""Export formats. Each is a module whose `write(headwords, out)` streams the lexicon to a binary file."""

import importlib
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    from tagging.lexicon import Headword


class Format(StrEnum):
    """The table of formats. A member's name, in lower case, is that of its module."""

    THESIS = "xml"
    JSONL = "jsonl"

    @classmethod
    def of(cls, path: Path | None) -> "Format":
        """The format that a file's ending names, else the thesis's XML."""
        return next((format for format in cls if path and path.suffix.lower() == f".{format}"), cls.THESIS)

    def write(self, headwords: "Iterable[Headword]", out: BinaryIO) -> None:
        importlib.import_module(f"{__name__}.{self.name.lower()}").write(headwords, out)
