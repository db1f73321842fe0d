"""Export formats. Each is a module whose `write(headwords, out)` streams the lexicon to a binary file.

That of a format with a key file takes the key as a third argument.
"""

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
    TEI = "tei"
    DMLEX = "dmlex"
    JSONL = "jsonl"
    SPREADSHEET = "csv"
    VERTICAL = "vert"
    SENSEVAL = "senseval"
    UNIFIED = "wsd"

    @classmethod
    def of(cls, path: Path | None) -> "Format":
        """The format that a file's ending names, as in `a.csv` or `a.tei.xml`; else the thesis's XML."""
        ending = Path(path.name.lower().removesuffix(".xml")).suffix if path else ""
        if path and path.name.lower().endswith(".data.xml"):
            return cls.UNIFIED
        return next((format for format in cls if ending == f".{format}"), cls.THESIS)

    def key_beside(self, path: Path) -> Path | None:
        from harvest.formats.keys import senseval_key, unified_key

        return {Format.SENSEVAL: senseval_key(path), Format.UNIFIED: unified_key(path)}.get(self)

    def write(self, headwords: "Iterable[Headword]", out: BinaryIO, key: BinaryIO | None = None) -> None:
        module = importlib.import_module(f"{__name__}.{self.name.lower()}")
        module.write(headwords, out, *([key] if key else []))
