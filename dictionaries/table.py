"""A user's own table of senses, as CSV, TSV or xlsx."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from dictionaries.reading import Part, Skipped, derived_id, merge_nouns
from dictionaries.rows import Columns, Record, find_header, text_records
from dictionaries.workbook import workbook_records
from store.errors import InputError
from store.records import Noun, Sense

COLUMNS = Columns(("word", "definition"), ("id", "examples", "fields", "usage", "synonyms", "plurals", "variants"))


def recognises(text: str) -> bool:
    return find_header(text, COLUMNS) is not None


def read(text: str, name: Path, skipped: Skipped) -> Iterator[Part]:
    yield Part(name.stem, _read_nouns(text_records(text, name, COLUMNS, skipped), skipped))


def read_workbook(path: Path, skipped: Skipped) -> Iterator[Part]:
    yield Part(path.stem, _read_nouns(workbook_records(path, COLUMNS, skipped), skipped))


def _read_nouns(records: Iterable[Record], skipped: Skipped) -> list[Noun]:
    seen: dict[tuple[str, str], tuple[int, Noun]] = {}
    for record in records:
        if not (record.cells.get("definition") or record.cells.get("id")):
            skipped.add("rows with neither a definition nor an id", " ".join(record.cells.values()), record.line)
            continue
        noun = _read_row(record.cells, record.place)
        first_line, first = seen.setdefault((noun.word, noun.senses[0].id), (record.line, noun))
        if first.senses != noun.senses:
            raise InputError(
                f'{record.place}: "{noun.lemma}" has the sense "{noun.senses[0].id}" on line {first_line} too. '
                "Give each sense its own id and definition."
            )
        if first is not noun:
            skipped.add("repeated rows", noun.lemma, record.line)
    merged = merge_nouns(noun for _, noun in seen.values())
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
    sense = Sense(
        id=cells.get("id") or derived_id(lemma, definition),
        definition=definition,
        fields=listed("fields"),
        usage=tuple(label.lower() for label in listed("usage")),
        examples=listed("examples", r"\|"),
        synonyms=listed("synonyms"),
    )
    return Noun(lemma, (sense,), plurals=listed("plurals"), variants=listed("variants"))
