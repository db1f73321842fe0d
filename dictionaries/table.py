"""A user's own table of senses, as CSV or TSV."""

import csv
import hashlib
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from dictionaries.reading import Part, Skipped, merge_nouns
from store.errors import InputError
from store.records import Noun, Sense, word_key

SEPARATORS = "\t,;|"
MAX_TITLE_LINES = 30
COLUMNS = ("word", "definition", "id", "examples", "fields", "usage", "synonyms", "plurals", "variants")

Row = tuple[int, Sequence[str]]
"""A line number and its cells."""


def recognises(text: str) -> bool:
    return _find_header(text) is not None


def read(text: str, name: Path, skipped: Skipped) -> Iterator[Part]:
    header = _find_header(text)
    assert header is not None
    title_lines, separator = header
    body = text.split("\n", title_lines)[-1]
    yield Part(name.stem, read_rows(_split_rows(body, separator, title_lines, name), name, skipped))


def read_rows(rows: Iterable[Row], name: Path, skipped: Skipped) -> list[Noun]:
    """The nouns of a table whose first row is its header."""
    rows = iter(rows)
    header_line, titles = next(rows)
    header = [_column(title) for title in titles]
    for needed in ("word", "definition"):
        if needed not in header:
            raise InputError(f'{name}, line {header_line}: the header has no column "{needed}". Add or rename one.')
    for title, column in zip(titles, header, strict=True):
        if column in COLUMNS and header.count(column) > 1:
            raise InputError(f'{name}, line {header_line}: two columns are called "{column}". Remove one.')
        if column and column not in COLUMNS:
            skipped.add("columns of unknown meaning", title, header_line)

    width = max(position for position, column in enumerate(header, 1) if column)
    nouns: list[Noun] = []
    seen: dict[tuple[str, str], tuple[int, Noun]] = {}
    for line, cells in rows:
        cells = [" ".join(cell.replace("\u200b", "").replace("\ufeff", "").split()) for cell in cells]
        if not any(cells) or [_column(cell) for cell in cells] == header:
            continue
        if any(cells[width:]):
            raise InputError(
                f"{name}, line {line}: the row has more cells than the header. "
                "Put quotation marks round text that holds the separator."
            )
        values = dict(zip(header, cells, strict=False))
        if not (values.get("definition") or values.get("id")):
            skipped.add("rows with neither a definition nor an id", " ".join(cells).strip(), line)
            continue
        noun = _read_row(values, f"{name}, line {line}")
        first_line, first = seen.setdefault((noun.word, noun.senses[0].id), (line, noun))
        if first is noun:
            nouns.append(noun)
        elif first.senses == noun.senses:
            skipped.add("repeated rows", noun.lemma, line)
        else:
            raise InputError(
                f'{name}, line {line}: "{noun.lemma}" has the sense "{noun.senses[0].id}" on line {first_line} too. '
                "Give each sense its own id and definition."
            )
    merged = merge_nouns(nouns)
    # Where every word has a capital, the capital marks no name.
    if len(merged) > 1 and not any(noun.lemma[0].islower() for noun in merged):
        return [replace(noun, lemma=noun.word) for noun in merged]
    return merged


def _read_row(cells: dict[str, str], place: str) -> Noun:
    def listed(column: str, separators: str = "[|;,]") -> tuple[str, ...]:
        return tuple(filter(None, (item.strip() for item in re.split(separators, cells.get(column, "")))))

    lemma, definition = unicodedata.normalize("NFKC", cells.get("word", "")), cells.get("definition", "")
    if not lemma:
        raise InputError(f"{place}: the word is missing. Fill it in on every row.")
    if cells.get("id", "").lower() == "none":
        raise InputError(f'{place}: "none" is the answer for "no sense fits". Give the sense another id.')
    # Made from the definition and not from the row's place, so that sorting the table moves no answer.
    digest = hashlib.sha256(" ".join(re.findall(r"\w+", definition.lower())).encode()).hexdigest()
    sense = Sense(
        id=cells.get("id") or f"{word_key(lemma).replace(' ', '_')}.{digest[:6]}",
        definition=definition,
        fields=listed("fields"),
        usage=tuple(label.lower() for label in listed("usage")),
        examples=listed("examples", r"\|"),
        synonyms=listed("synonyms"),
    )
    return Noun(lemma, (sense,), plurals=listed("plurals"), variants=listed("variants"))


def _column(title: str) -> str:
    title = title.strip().strip("\"'*:#\ufeff ").lower()
    return next((column for column in COLUMNS if title.removesuffix("s") == column.removesuffix("s")), title)


def _find_header(text: str) -> tuple[int, str] | None:
    """How many lines stand above the header, and the separator in it."""
    lines = text[:20_000].split("\n")[:MAX_TITLE_LINES]
    found = [
        (len({"word", "definition"} & {*map(_column, line.split(separator))}), number, separator)
        for number, line in enumerate(lines)
        for separator in SEPARATORS
    ]
    columns, number, separator = max(found, key=lambda candidate: candidate[0])
    # A first line with only one of the two is a header too, so that the error can name the other.
    return (number, separator) if columns == 2 or (columns and not number) else None


def _split_rows(text: str, separator: str, lines_above: int, name: Path) -> list[Row]:
    rows: list[Row] = []
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = lines_above + 1
    try:
        for cells in reader:
            rows.append((line, cells))
            line = lines_above + reader.line_num + 1
    except csv.Error as error:
        if separator != "\t":
            raise InputError(f"{name}, line {line}: {error}. Check the quotation marks on that row.") from error
        # Spreadsheets quote cells in TSV; in plain TSV a quotation mark is text.
        return [(number, row.split("\t")) for number, row in enumerate(text.split("\n"), lines_above + 1)]
    return rows
