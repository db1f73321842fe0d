"""Reading a corpus: files, folders, archives and standard input, in any of the formats that have a reader."""

import pkgutil
import re
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import is_zipfile

from dictionaries.files import decode, open_bytes, open_members, plain_name, read_all
from harvest.formats.conllu import read_conllu
from harvest.formats.file import CorpusFile
from harvest.formats.jsonl import SURROGATE, read_jsonl
from harvest.formats.keys import Key, read_key
from harvest.formats.senseval import Instance, read_instances
from harvest.formats.table import Header, find_header, read_table
from harvest.formats.text import read_plain
from harvest.formats.unified import read_unified
from harvest.located import Located
from harvest.sampling import Text
from store.errors import InputError

Item = Text | Located | Instance | Key
Reader = Callable[[CorpusFile], Iterable[Item]]

STDIN = Path("-")
FORMATS = "plain text, HTML, JSONL, CSV, TSV, CoNLL-U, WARC, WET, a MediaWiki dump, Senseval or unified WSD XML"
_HEAD = 2**14
_COMPRESSED = (b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"PK\3\4")
_OTHER_FORMATS = re.compile(r"\.(?:pdf|docx?|odt|rtf|epub|xlsx?|tar|tgz|parquet|db|zst|7z)")
_HTML = re.compile(r"<(?:!doctype html|html)\b|\A<(?:head|body|meta|title|article|div|p|h1)\b")
_CONLLU = re.compile(r"(?:#.*\n|\s)*+1(?:-\d+)?(?:\t[^\t\n]+){9}$", re.MULTILINE)


@dataclass(slots=True)
class Corpus:
    """The items of some files and folders, read as they are asked for."""

    paths: Iterable[Path]
    licence: str = ""
    """For documents that state none."""
    column: str = ""
    may_match: Callable[[str], bool] = bool
    skipped: Counter[str] = field(default_factory=Counter)
    """Files in folders and archives that no reader takes, by suffix; and pages past a limit."""

    def __iter__(self) -> Iterator[Item]:
        return (item for _, item in self.with_origins())

    def with_origins(self) -> Iterator[tuple[str, Item]]:
        """Each item with the full path of its file."""
        for path in self.paths:
            if path == STDIN:
                yield from (("stdin", item) for item in self._read_stdin())
                continue
            for file in _files(path):
                origin = _printable(file.resolve())
                yield from ((origin, item) for item in self._read_file(file, file, named=file == path))

    def _read_stdin(self) -> Iterator[Item]:
        head = sys.stdin.buffer.read(_HEAD)
        if not head.startswith(_COMPRESSED):
            yield from self._read(Path("stdin"), head, sys.stdin.buffer, named=True)
            return
        with TemporaryDirectory() as folder:
            with Path(folder, "stdin").open("wb") as copy:
                copy.write(head)
                shutil.copyfileobj(sys.stdin.buffer, copy)
            yield from self._read_file(Path(folder, "stdin"), Path("stdin"), named=True)

    def _read_file(self, path: Path, name: Path, *, named: bool) -> Iterator[Item]:
        if path.is_file() and is_zipfile(path) and not _OTHER_FORMATS.fullmatch(path.suffix.lower()):
            for inner, member in open_members(path):
                content = BytesIO(read_all(member, inner))
                yield from self._read(name / inner.relative_to(path), content.read(_HEAD), content, named=False)
        elif _OTHER_FORMATS.fullmatch(plain_name(name).suffix.lower()):
            self._pass_over(name, named=named)
        else:
            with open_bytes(path) as stream:
                yield from self._read(name, stream.read(_HEAD), stream, named=named)

    def _read(self, name: Path, head: bytes, stream: IO[bytes], *, named: bool) -> Iterator[Item]:
        file = CorpusFile(_printable(name), head, stream, self.licence, self.column, self.may_match, self.skipped)
        if reader := _reader(plain_name(name).suffix.lower(), file, named):
            yield from reader(file)
        else:
            self._pass_over(name, named=named)

    def _pass_over(self, name: Path, *, named: bool) -> None:
        if named:
            raise InputError(f"{name} is not {FORMATS}. Convert it to one of those.")
        self.skipped[plain_name(name).suffix.lower() or "no suffix"] += 1


def _printable(path: Path) -> str:
    return SURROGATE.sub("\ufffd", path.as_posix())


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    visible = (file for file in path.rglob("*") if not any(p.startswith(".") for p in file.relative_to(path).parts))
    return sorted(filter(Path.is_file, visible))


def _reader(suffix: str, file: CorpusFile, named: bool) -> Reader | None:
    """The table of formats. Content decides before the suffix, which standard input lacks."""
    start = file.head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").decode(errors="replace")
    start = start.lower().replace("\r\n", "\n").replace("\r", "\n")
    if start.startswith("warc/"):
        return _imported("pages:read_warc")
    if suffix in (".jsonl", ".ndjson"):
        return read_jsonl
    if suffix == ".json" or re.match(r'\{\s*"', start):  # a saved site has JSON files of other kinds
        first = start.partition("\n")[0]
        return read_jsonl if named or f'"{file.column.lower() or "text"}"' in first else None
    if start.startswith("<") and "<lexelt" in start:
        return lambda file: read_instances(file.whole(), file.name, file.licence)
    if start.startswith("<") and re.search(r"<corpus[^>]*>\s*<text[\s>]", start):
        return read_unified
    if start.startswith("<") and "<mediawiki" in start[:1000]:
        return _imported("dump:read_dump")
    if suffix in (".html", ".htm", ".xhtml") or (start.startswith("<") and _HTML.search(start)):
        return _imported("pages:read_html")
    if suffix == ".key" or ".key.txt" in file.name[-12:].lower():
        return lambda file: [read_key(decode(file.whole(), file.name), file.name)]
    if suffix == ".conllu" or _CONLLU.match(start):
        return read_conllu
    if start.startswith(("<?xml", "<!doctype", "%pdf")) or _OTHER_FORMATS.fullmatch(suffix):
        return None
    lines = start.split("\n")
    header = find_header(lines, file.column)
    if suffix in (".csv", ".tsv", ".tab"):
        return read_table if named or header else None
    if not (named or suffix in (".txt", ".text", ".md") or (not suffix and b"\0" not in file.head)):
        return None
    return read_table if (named and file.column) or (header and _opens_table(lines, header)) else read_plain


def _opens_table(lines: list[str], header: Header) -> bool:
    """Prose may have "text" between commas too, but not in a first line of short names."""
    names = lines[0].split(header.separator)
    is_first = not header.line and header.separator != "|" and header.separator in "".join(lines[1:2])
    return is_first and len(names) > 1 and all(len(name.split()) < 3 for name in names)


def _imported(name: str) -> Reader:
    """A reader whose libraries take long to import, which only its own files should wait for."""
    reader: Reader = pkgutil.resolve_name(f"harvest.formats.{name}")
    return reader
