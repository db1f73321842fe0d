"""A user's own table of translations, as CSV, TSV or xlsx."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from dictionaries.bilingual.draft import Draft
from dictionaries.bilingual.languages import short_code
from dictionaries.bilingual.notation import make_equivalent, read_line
from dictionaries.files import decode, read_all
from dictionaries.reading import Source
from dictionaries.rows import Columns, Record, find_header, text_records
from dictionaries.workbook import workbook_records
from store.bilinguals import BilingualSense
from store.errors import InputError

COLUMNS = Columns(
    ("word", "translation"), ("definition", "gloss", "sense", "id", "gender", "plural", "fields", "usage", "language")
)


def recognises(head: str) -> bool:
    return find_header(head, COLUMNS) is not None


def read(source: Source, draft: Draft) -> None:
    text = unicodedata.normalize("NFC", decode(read_all(source.stream, source.name), source.name))
    _read_records(text_records(text, source.name, COLUMNS, source.skipped), draft)


def read_workbook(path: Path, draft: Draft) -> None:
    _read_records(workbook_records(path, COLUMNS, draft.skipped), draft)


def _read_records(records: Iterable[Record], draft: Draft) -> None:
    is_named = bool(draft.target)
    for record in records:
        cells = record.cells
        if named := cells.get("language"):
            if not (language := short_code(named)):
                raise InputError(f'{record.place}: "{named}" is not a language code. Give one such as fr or es.')
            draft.target = draft.target or language
            if language != draft.target:
                if not is_named:
                    raise InputError(f"{record.place}: the table has several languages. Choose one with --to.")
                draft.skipped.unlisted["translations into other languages"] += 1
                continue
        if not cells.get("translation"):
            draft.skipped.add("rows without a translation", " ".join(cells.values()), record.line)
        elif not cells.get("word"):
            raise InputError(f"{record.place}: the word is missing. Fill it in on every row.")
        else:
            draft.add(unicodedata.normalize("NFKC", cells["word"]).lower(), _read_sense(record), record.line)


def _read_sense(record: Record) -> BilingualSense:
    """A cell may list several translations; the gender and plural cells then list as many, or one gender for all."""
    cells = record.cells
    line = read_line(cells["translation"].replace("|", ";"))
    count = len(line.equivalents)
    genders, plurals = ([*map(str.strip, re.split("[|;,]", cells.get(name, "")))] for name in ("gender", "plural"))
    genders, plurals = genders * count if len(genders) == 1 else genders, plurals if any(plurals) else [""] * count
    if count and not len(genders) == len(plurals) == count:
        raise InputError(f"{record.place}: give a gender and a plural for each translation, or each its own row.")
    equivalents = []
    for given, gender, plural in zip(line.equivalents, genders, plurals, strict=False):
        stated = make_equivalent(given.lemma, [gender or given.gender], plural or given.plural)
        if stated.note:
            raise InputError(f'{record.place}: "{gender}" is not a gender. Give m, f, n, mf or nothing.')
        equivalents.append(stated._replace(note=cells.get("usage") or given.note))
    key = cells.get("id") or cells.get("sense", "")
    fields = (*line.fields, *filter(None, map(str.strip, re.split("[|;,]", cells.get("fields", "")))))
    return BilingualSense(
        tuple(equivalents), cells.get("definition") or cells.get("gloss") or line.gloss, fields, (), key
    )
