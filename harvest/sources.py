"""Reading a corpus: files, folders and archives, in any of the formats that have a reader here."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import IO, Any
from zipfile import is_zipfile

from dictionaries.files import decode, open_bytes, open_members, plain_name, read_all
from harvest.located import Located, parse_located
from harvest.sampling import Text
from harvest.senseval import Instance, Key, read_instances, read_key
from store.errors import InputError
from store.records import Document

Item = Text | Located | Instance | Key

PART = 50_000
"""A long text file counts as one document for about this many characters, or the cap would waste most of it."""
MAX_LINE_BYTES = 32 * 2**20
_BLOCK = 2**20
_SURROGATE = re.compile("[\ud800-\udfff]")
_OTHER_FORMATS = re.compile(r"\.(?:x?html?|warc|wet|[ct]sv|conllu|pdf|docx?|odt|rtf|epub|xlsx?|tar|tgz|parquet|db)")


@dataclass(frozen=True, slots=True)
class CorpusFile:
    name: str
    head: bytes
    """The first bytes of the content, which `stream` no longer has."""
    stream: IO[bytes]
    licence: str


@dataclass(slots=True)
class Corpus:
    """The items of some files and folders, read as they are asked for."""

    paths: Iterable[Path]
    licence: str = ""
    """For documents that state none."""
    skipped: Counter[str] = field(default_factory=Counter)
    """Files in folders and archives that no reader takes, by suffix."""

    def __iter__(self) -> Iterator[Item]:
        for path in self.paths:
            for file in _files(path):
                if file.is_file() and is_zipfile(file):
                    for name, member in open_members(file):
                        yield from self._read(name, BytesIO(read_all(member, name)), named=False)
                else:
                    with open_bytes(file) as stream:
                        yield from self._read(file, stream, named=file == path)

    def _read(self, name: Path, stream: IO[bytes], *, named: bool) -> Iterator[Item]:
        suffix = plain_name(name).suffix.lower()
        file = CorpusFile(_SURROGATE.sub("\ufffd", name.as_posix()), stream.read(4096), stream, self.licence)
        if reader := _reader(suffix, file.head, named):
            yield from reader(file)
        elif named:
            raise InputError(f"{name} is not plain text, JSONL or Senseval XML. Convert it to one of those.")
        else:
            self.skipped[suffix or "no suffix"] += 1


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    visible = (file for file in path.rglob("*") if not any(p.startswith(".") for p in file.relative_to(path).parts))
    return sorted(filter(Path.is_file, visible))


def _reader(suffix: str, head: bytes, named: bool) -> Callable[[CorpusFile], Iterable[Item]] | None:
    start = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    if suffix in (".jsonl", ".ndjson", ".json") or re.match(rb'\{\s*"', start):
        return _read_jsonl
    if start.startswith(b"<") and b"<lexelt" in start:
        return lambda file: read_instances(_whole(file), file.name, file.licence)
    if suffix == ".key":
        return lambda file: [read_key(decode(_whole(file), file.name), file.name)]
    if start.startswith((b"<?xml", b"<!doctype", b"<html", b"%pdf")) or _OTHER_FORMATS.fullmatch(suffix):
        return None
    if named or suffix in (".txt", ".text", ".md") or (not suffix and b"\0" not in head):
        return _read_text
    return None


def _read_text(file: CorpusFile) -> Iterator[Text]:
    document = Document(file.name, licence=file.licence)
    part: list[str] = []
    size = 0
    for line in _lines(file):
        part.append(line)
        size += len(line) + 1
        if size > (PART if not line.strip() else 2 * PART if line.endswith(".") else 4 * PART):
            yield Text(document, "\n".join(part))
            part, size = [], 0
    if part:
        yield Text(document, "\n".join(part))


def _read_jsonl(file: CorpusFile) -> Iterator[Text | Located]:
    for number, line in enumerate(_lines(file), 1):
        if not line.strip():
            continue
        place = f"{file.name}, line {number}"
        record = _parse_object(line, place)
        document = Document(
            source=_first(record, "url", "source") or file.name,
            title=_first(record, "title"),
            date=_first(record, "date", "timestamp"),
            revision=_first(record, "revision", "revid"),
            licence=_first(record, "licence", "license") or file.licence,
        )
        if "word" in record and record.keys() & {"start", "end", "sense"}:
            yield parse_located(record, document, place)
        elif "text" in record and isinstance(text := record["text"] or "", str):
            yield Text(document, text.replace("\r\n", "\n"))
        else:
            raise InputError(f'{place}: there is no "text" string. Put each document\'s text under that key.')


def _parse_object(line: str, place: str) -> dict[str, Any]:
    try:
        record = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        reason = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
        raise InputError(f"{place}: not valid JSON ({reason}). Each line must be one whole object.") from error
    if not isinstance(record, dict):
        raise InputError(f'{place}: not a JSON object. Each line must be one, such as {{"text": "..."}}.')
    if "\\ud" in line or "\\uD" in line:  # half of a surrogate pair is valid JSON, but no text
        return {k: _SURROGATE.sub("\ufffd", v) if isinstance(v, str) else v for k, v in record.items()}
    return record


def _first(record: dict[str, Any], *keys: str) -> str:
    return next((str(record[key]) for key in keys if isinstance(record.get(key), str | int) and record[key]), "")


def _whole(file: CorpusFile) -> bytes:
    return file.head + read_all(file.stream, file.name)


def _lines(file: CorpusFile) -> Iterator[str]:
    wide = file.head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # cannot be cut at the byte of a line feed
    blocks = [_whole(file)] if wide else _blocks(file)
    return chain.from_iterable(decode(block, file.name).removesuffix("\n").split("\n") for block in blocks)


def _blocks(file: CorpusFile) -> Iterator[bytes]:
    """Runs of whole lines."""
    block = file.head
    while block:
        rest = file.stream.readline(MAX_LINE_BYTES)
        if len(rest) == MAX_LINE_BYTES:
            raise InputError(f"{file.name} has a line of more than {MAX_LINE_BYTES >> 20} MB. Break it up.")
        yield block + rest
        block = file.stream.read(_BLOCK)
