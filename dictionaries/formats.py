"""Knowing a dictionary's format from its content."""

import io
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

from dictionaries import lmf, table, thesis, wiktextract, wordnet
from dictionaries.files import ascii_text, decode, open_members, read_all, reporting_damage
from dictionaries.reading import Part, Skipped, Source
from dictionaries.webster import gcide, single, tagged, volumes
from dictionaries.workbook import is_workbook
from store.errors import InputError

HEAD_BYTES = 2**18


@dataclass(frozen=True, slots=True)
class Format:
    description: str
    recognises: Callable[[str], bool]
    """Is given the beginning of the file."""
    read: Callable[[Source], Iterator[Part]]


def _as_text(read: Callable[[str, Path, Skipped], Iterator[Part]]) -> Callable[[Source], Iterator[Part]]:
    def read_source(source: Source) -> Iterator[Part]:
        text = decode(read_all(source.stream, source.name), source.name)
        return read(unicodedata.normalize("NFC", text), source.name, source.skipped)

    return read_source


FORMATS = (
    Format("Wiktextract JSONL", wiktextract.recognises, wiktextract.read),
    Format("WN-LMF", lmf.recognises, lmf.read),
    Format("a lexicon in the XML of `tag export`", thesis.recognises, thesis.read),
    Format('a CSV, TSV or xlsx table whose header has "word" and "definition"', table.recognises, _as_text(table.read)),
    Format("GCIDE for dictd", gcide.recognises, _as_text(gcide.read)),
    Format("Gutenberg's tagged Webster", tagged.recognises, _as_text(tagged.read)),
    Format("Webster 1913 as Gutenberg #29765", single.recognises, _as_text(single.read)),
    Format("Webster 1913 as Gutenberg #660–670", volumes.recognises, _as_text(volumes.read)),
)
"""The first that recognises a file reads it."""


def read_dictionary(path: Path, skipped: Skipped, language: str | None, report: Callable[[str], object]) -> list[Part]:
    """All that a file, a zip archive or a folder holds. In the last two, other files are passed over."""
    if folder := wordnet.find_database(path):
        return [*wordnet.read(folder)]
    files = (
        sorted(file for file in path.iterdir() if file.is_file() and file.name[0] != ".") if path.is_dir() else [path]
    )
    found = [parts for file in files for parts in _read_file(file, skipped, language, report)]
    if not found:
        formats = "; ".join(reader.description for reader in FORMATS)
        raise InputError(f"{path} is not a dictionary in a known format. These are: {formats}; a WordNet folder.")
    if not any(part.nouns for parts in found for part in parts):
        remedy = f"Check that it is the complete file{f', and that it has {language}' if language else ''}."
        raise InputError(f"{path} defines no nouns. {remedy}")
    return [part for parts in found for part in parts]


def _read_file(
    file: Path, skipped: Skipped, language: str | None, report: Callable[[str], object]
) -> Iterator[list[Part]]:
    """The parts of each dictionary file that `file` is or holds."""
    if is_workbook(file):
        skipped.source = str(file)
        yield [*table.read_workbook(file, skipped)]
        return
    for name, member in open_members(file):
        skipped.source = str(name if file in name.parents else file)
        stream = io.BufferedReader(cast(Any, member), HEAD_BYTES)
        with reporting_damage(name):
            head = ascii_text(stream.peek(HEAD_BYTES))
        if reader := next((reader for reader in FORMATS if reader.recognises(head)), None):
            yield [*reader.read(Source(name, cast(IO[bytes], stream), skipped, language, report))]
        else:
            skipped.add("files that are no dictionary", name.name, 0)
