"""Knowing a bilingual dictionary's format, and reading it whole."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any, cast

import dictionaries.thesis
import dictionaries.wiktextract
from dictionaries.bilingual import dictd, dsl, table, tei, thesis, wiktextract
from dictionaries.bilingual.draft import Draft
from dictionaries.files import ascii_text, open_members, plain_name, reporting_damage
from dictionaries.formats import HEAD_BYTES
from dictionaries.reading import Skipped, Source
from dictionaries.workbook import is_workbook
from store.bilinguals import Bilingual
from store.errors import InputError

FORMATS: tuple[tuple[Callable[[str], bool], Callable[[Source, Draft], None]], ...] = (
    (dictionaries.wiktextract.recognises, wiktextract.read),
    (tei.recognises, tei.read),
    (dictionaries.thesis.recognises, thesis.read),
    (dsl.recognises, dsl.read),
    (table.recognises, table.read),
)
"""The first that recognises the beginning of a file reads it."""
KNOWN = (
    "Wiktextract JSONL; Lingvo DSL; FreeDict as TEI or for dictd; a lexicon in the XML of `tag export`; "
    'a CSV, TSV or xlsx table whose header has "word" and "translation"'
)
_FREEDICT_PAIR = re.compile(r"(?:freedict-)?([a-z]{3})-([a-z]{3})")


def read_bilinguals(
    paths: Iterable[Path],
    skipped: Skipped,
    source: str = "",
    target: str = "",
    name: str | None = None,
    report: Callable[[str], object] = lambda progress: None,
) -> list[Bilingual]:
    """A dictionary for each file, called after it; with `name`, one for them all. Languages are short codes."""
    drafts: dict[str, tuple[Path, Draft]] = {}
    for path in paths:
        is_read = False
        for file in _files(path):
            own = (dictd.stem(file) or plain_name(file).with_suffix("")).name
            _, draft = drafts.get(name or own, (file, Draft(skipped, source, target)))
            skipped.source = str(file)
            # FreeDict's files state their languages only in their names.
            pair = _FREEDICT_PAIR.fullmatch(own)
            if pair and (own.startswith("freedict") or pair[1] == "eng"):
                draft.state_languages(pair[1], pair[2])
            if _read_file(file, draft, report):
                drafts[name or own], is_read = (file, draft), True
        if not is_read:
            raise InputError(f"{path} is not a bilingual dictionary in a known format. These are: {KNOWN}.")
    return [_finish(draft, file, called) for called, (file, draft) in drafts.items()]


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        path.stat()
        yield path
        return
    for file in sorted(path.iterdir()):
        if file.is_file() and not file.name.startswith(".") and file.suffix != ".index":
            yield file


def _read_file(file: Path, draft: Draft, report: Callable[[str], object]) -> bool:
    if shared := dictd.stem(file):
        dictd.read(shared, draft)
        return True
    if is_workbook(file):
        table.read_workbook(file, draft)
        return True
    is_read = False
    for name, member in open_members(file):
        stream = io.BufferedReader(cast(Any, member), HEAD_BYTES)
        with reporting_damage(name):
            head = ascii_text(stream.peek(HEAD_BYTES))
        if read := next((read for recognises, read in FORMATS if recognises(head)), None):
            read(Source(name, cast(IO[bytes], stream), draft.skipped, report=report), draft)
            is_read = True
        else:
            draft.skipped.add("files that are no bilingual dictionary", name.name, 0)
    return is_read


def _finish(draft: Draft, file: Path, name: str) -> Bilingual:
    bilingual = draft.finish(name)
    if not bilingual.target:
        raise InputError(f"{file} does not say which language it translates into. Name it, as in --to fr.")
    if not bilingual.entries:
        raise InputError(
            f'{file} translates no noun from "{bilingual.source}" into "{bilingual.target}". Check --to and --lang.'
        )
    return bilingual
