"""The rows of a table as people save it: any separator, a title above the header, empty rows."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from dictionaries.files import MAX_LINE_BYTES
from dictionaries.reading import Skipped
from store.errors import InputError

SEPARATORS = "\t,;|"
MAX_TITLE_LINES = 30

Row = tuple[int, Sequence[str]]
"""A line number and its cells."""


@dataclass(frozen=True, slots=True)
class Columns:
    needed: tuple[str, ...]
    optional: tuple[str, ...] = ()

    def named(self, title: str) -> str:
        """The column that a cell of the header names, in any case or number."""
        title = column_title(title)
        stem = title.removesuffix("s")
        return next((column for column in self.needed + self.optional if stem == column.removesuffix("s")), title)

    def count_in(self, cells: Iterable[str]) -> int:
        return len({*self.needed} & {*map(self.named, cells)})


@dataclass(frozen=True, slots=True)
class Record:
    """A row below the header."""

    place: str
    """The file and line, for messages."""
    line: int
    cells: dict[str, str]
    """By column, with single spaces. A short row lacks the last ones."""


def find_header(text: str, columns: Columns) -> tuple[int, str] | None:
    """How many lines stand above the header, and the separator in it."""
    lines = text[:20_000].split("\n")[:MAX_TITLE_LINES]
    found = [
        (columns.count_in(line.split(separator)), number, separator)
        for number, line in enumerate(lines)
        for separator in SEPARATORS
    ]
    count, number, separator = max(found, key=lambda candidate: candidate[0])
    # A first line with only some of the columns is a header too, so that the error can name another.
    return (number, separator) if count == len(columns.needed) or (count and not number) else None


def text_records(text: str, name: Path, columns: Columns, skipped: Skipped) -> Iterator[Record]:
    """The rows of a CSV or TSV file."""
    title_lines, separator = find_header(text, columns) or (0, ",")
    rows = split_rows(text.split("\n")[title_lines:], separator, title_lines, name)
    return under_header(rows, f"{name}, line", columns, skipped)


def under_header(rows: Iterable[Row], place: str, columns: Columns, skipped: Skipped) -> Iterator[Record]:
    """The rows after the first, which is the header. In messages, a row's number follows `place`."""
    rows = iter(rows)
    header_line, titles = next(rows, (1, ()))
    header = [columns.named(title) for title in titles]
    for needed in columns.needed:
        if needed not in header:
            raise InputError(f'{place} {header_line}: the header has no column "{needed}". Add or rename one.')
    for title, column in zip(titles, header, strict=True):
        if column not in (*columns.needed, *columns.optional, ""):
            skipped.add("columns of unknown meaning", title, header_line)
        elif column and header.count(column) > 1:
            raise InputError(f'{place} {header_line}: two columns are called "{column}". Remove one.')

    width = max(position for position, column in enumerate(header, 1) if column)
    for line, cells in rows:
        cells = [" ".join(cell.replace("\u200b", "").replace("\ufeff", "").split()) for cell in cells]
        if not any(cells) or all(
            columns.named(cell) == column for cell, column in zip_longest(cells, header, fillvalue="")
        ):
            continue
        if any(cells[width:]):
            raise InputError(
                f"{place} {line}: the row has more cells than the header. "
                "Give each column a title, and in CSV put quotation marks round text that holds the separator."
            )
        yield Record(f"{place} {line}", line, dict(zip(header, cells, strict=False)))


def column_title(cell: str) -> str:
    """A cell of a header, without what people decorate it with."""
    return " ".join(cell.split()).strip("\"'*:#\ufeff\u200b ").lower()


def split_rows(
    lines: Iterable[str], separator: str, lines_above: int, name: Path | str
) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of its first line."""
    taken: list[str] = []

    def feed() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line + "\n"

    csv.field_size_limit(MAX_LINE_BYTES)
    reader = csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)
    number = lines_above + 1
    while True:
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if separator != "\t":
                raise InputError(f"{name}, line {number}: {error}. Check the quotation marks on that row.") from error
            # Spreadsheets quote cells in TSV; in plain TSV a quotation mark is text.
            yield from enumerate((line.split("\t") for line in taken), number)
        number += len(taken)
        taken.clear()
