"""CSV and TSV, with a document or a located occurrence in each row."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from harvest.formats.file import MAX_LINE_BYTES, CorpusFile
from harvest.formats.jsonl import read_record
from harvest.located import Located
from harvest.sampling import Text
from store.errors import InputError

TEXT_COLUMNS = ("text", "sentence", "content", "body")
SEPARATORS = "\t,;|"
MAX_TITLE_LINES = 30
_HINT = re.compile(r'"?sep=(.)"?')  # Excel's first line


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    """Counted from 0."""
    separator: str
    text_column: str
    position: int


def find_header(lines: Sequence[str], column: str = "") -> Header | None:
    """The first line that names a column of text."""
    hint = _HINT.fullmatch(lines[0].strip(" ")) if lines else None
    for number, line in enumerate(lines[:MAX_TITLE_LINES]):
        for name in [_column(column)] if column else TEXT_COLUMNS:
            fitting = [s for s in (hint[1] if hint else SEPARATORS) if name in map(_column, line.split(s))]
            if fitting:
                separator = max(fitting, key=line.count)
                return Header(number, separator, name, [*map(_column, line.split(separator))].index(name))
    return None


def read_table(file: CorpusFile) -> Iterator[Text | Located]:
    lines = file.lines()
    top = [*islice(lines, MAX_TITLE_LINES)]
    header = find_header(top, file.column)
    if header is None:
        wanted = file.column or "text"
        raise InputError(f'{file.name} has no header with a column "{wanted}". Name the column of text with --column.')
    rows = split_rows(chain(top[header.line :], lines), header, file.name)
    columns = [*map(_column, next(rows)[1])]
    if columns.count(header.text_column) > 1:
        raise InputError(f'{file.name}: two columns are called "{header.text_column}". Rename one.')
    for number, cells in rows:
        place = f"{file.name}, line {number}"
        if len(columns) == 1:  # it needs no separator, so any that it has is text
            cells = [header.separator.join(cells)]
        if any(map(str.strip, cells[len(columns) :])):
            raise InputError(
                f"{place}: the row has more cells than the header. Put quotation marks round text with the separator."
            )
        record = dict(zip(columns, cells, strict=False))
        text = record.get(header.text_column, "")
        if (text.strip() or record.get("word")) and _column(text[:100]) != header.text_column:
            tidied = {column: cell.strip() for column, cell in record.items()}
            yield read_record(tidied | {header.text_column: text}, header.text_column, file, place)


def _column(title: str) -> str:
    return " ".join(title.split()).strip("\"'*:#\ufeff\u200b ").lower()


def split_rows(lines: Iterable[str], header: Header, name: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of its first line."""
    taken: list[str] = []

    def feed() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line + "\n"

    csv.field_size_limit(MAX_LINE_BYTES)
    reader = csv.reader(feed(), delimiter=header.separator, skipinitialspace=True, strict=True)
    number = header.line + 1
    while True:
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if header.separator != "\t":
                raise InputError(f"{name}, line {number}: {error}. Check the quotation marks on that row.") from error
            # Spreadsheets quote cells in TSV; in plain TSV a quotation mark is text.
            yield from enumerate((line.split("\t") for line in taken), number)
        number += len(taken)
        taken.clear()
