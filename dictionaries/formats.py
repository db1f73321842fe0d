"""Knowing a dictionary's format from its content."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from dictionaries import table, wordnet
from dictionaries.files import decode, open_members, read_all
from dictionaries.reading import Part, Skipped
from dictionaries.webster import single, volumes
from store.errors import InputError


@dataclass(frozen=True, slots=True)
class Format:
    description: str
    recognises: Callable[[str], bool]
    read: Callable[[str, Path, Skipped], Iterator[Part]]


FORMATS = (
    Format('a CSV or TSV table whose header has "word" and "definition"', table.recognises, table.read),
    Format("Webster 1913 as Gutenberg #29765", single.recognises, single.read),
    Format("Webster 1913 as Gutenberg #660–670", volumes.recognises, volumes.read),
)
"""The first that recognises a text reads it."""


def read_dictionary(path: Path, skipped: Skipped) -> list[Part]:
    """All that a file, a zip archive or a folder holds. In the last two, other files are passed over."""
    if folder := wordnet.find_database(path):
        return [*wordnet.read(folder)]
    files = (
        sorted(file for file in path.iterdir() if file.is_file() and file.name[0] != ".") if path.is_dir() else [path]
    )
    parts: list[Part] = []
    known = False
    for file in files:
        for name, stream in open_members(file):
            skipped.source = str(name if file in name.parents else file)
            data = read_all(stream, name)
            is_picture = b"\0\0\0\0" in data[:4096]  # or any other file that no encoding of text gives
            text = "" if is_picture else unicodedata.normalize("NFC", decode(data, name))
            if reader := next((reader for reader in FORMATS if reader.recognises(text)), None):
                known = True
                parts += reader.read(text, name, skipped)
            else:
                skipped.add("files that are no dictionary", name.name, 0)
    if not known:
        formats = "; ".join(reader.description for reader in FORMATS)
        raise InputError(f"{path} is not a dictionary in a known format. These are: {formats}; a WordNet folder.")
    if not any(part.nouns for part in parts):
        raise InputError(f"{path} defines no nouns. Check that it is the complete file.")
    return parts
