"""The tables in an xlsx workbook."""

import datetime
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from dictionaries.files import MAX_BYTES, reporting_damage
from dictionaries.reading import Skipped
from dictionaries.rows import MAX_TITLE_LINES, Columns, Record, Row, under_header
from store.errors import InputError

MAX_COLUMNS = 100
_MAX_ROWS = 2**20  # the format's own limit


def is_workbook(path: Path) -> bool:
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return False
    with reporting_damage(path), zipfile.ZipFile(path) as archive:
        return "xl/workbook.xml" in archive.namelist()


def workbook_records(path: Path, columns: Columns, skipped: Skipped) -> Iterator[Record]:
    """The rows of every visible sheet that has the header."""
    found = False
    for title, rows in _read_sheets(path):
        top = enumerate(rows[:MAX_TITLE_LINES])
        start = next((index for index, (_, cells) in top if columns.count_in(cells) == len(columns.needed)), None)
        if start is not None:
            found = True
            yield from under_header(rows[start:], f'{path}, sheet "{title}", row', columns, skipped)
        elif rows:
            skipped.add("sheets without the header", title, 0)
    if not found:
        needed = " and ".join(f'"{column}"' for column in columns.needed)
        raise InputError(f"{path} has no sheet whose header has {needed}. Add or rename the columns.")


def _read_sheets(path: Path) -> list[tuple[str, list[Row]]]:
    import openpyxl

    with reporting_damage(path), path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MAX_BYTES:
            raise InputError(f"{path} holds more than {MAX_BYTES >> 20} MB. Split it into smaller files.")
        try:
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            return [(sheet.title, [*_rows(sheet)]) for sheet in book.worksheets if sheet.sheet_state == "visible"]
        except (LookupError, SyntaxError, TypeError, ValueError) as error:  # openpyxl has no error of its own
            raise InputError(f"{path} cannot be read as a workbook ({error}). Save it again, or as CSV.") from error


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for number, values in enumerate(islice(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), _MAX_ROWS), 1):
        if values.count(None) < len(values):
            last = max(index for index, value in enumerate(values) if value is not None)
            yield number, [_text(value) for value in values[: last + 1]]


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, bool):  # what a spreadsheet makes of the words "true" and "false"
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.15g}"
    return unicodedata.normalize("NFC", str(value).replace("_x000D_", " "))
