"""CSV and TSV, with a document or a located occurrence in each row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from dictionaries.rows import MAX_TITLE_LINES, SEPARATORS, column_title, split_rows
from harvest.formats.file import CorpusFile
from harvest.formats.jsonl import read_record
from harvest.located import Located
from harvest.sampling import Text
from store.errors import InputError

TEXT_COLUMNS = ("text", "sentence", "content", "body")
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
        for name in [column_title(column)] if column else TEXT_COLUMNS:
            fitting = [s for s in (hint[1] if hint else SEPARATORS) if name in map(column_title, line.split(s))]
            if fitting:
                separator = max(fitting, key=line.count)
                return Header(number, separator, name, [*map(column_title, line.split(separator))].index(name))
    return None


def read_table(file: CorpusFile) -> Iterator[Text | Located]:
    lines = file.lines()
    top = [*islice(lines, MAX_TITLE_LINES)]
    header = find_header(top, file.column)
    if header is None:
        wanted = file.column or "text"
        raise InputError(f'{file.name} has no header with a column "{wanted}". Name the column of text with --column.')
    rows = split_rows(chain(top[header.line :], lines), header.separator, header.line, file.name)
    columns = [*map(column_title, next(rows)[1])]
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
        if (text.strip() or record.get("word")) and column_title(text[:100]) != header.text_column:
            tidied = {column: cell.strip() for column, cell in record.items()}
            yield read_record(tidied | {header.text_column: text}, header.text_column, file, place)
