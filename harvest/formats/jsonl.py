"""JSON Lines, whose records are documents or located occurrences."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from harvest.formats.file import CorpusFile
from harvest.located import Located, parse_located
from harvest.sampling import Text
from store.errors import InputError
from store.records import Document

SURROGATE = re.compile("[\ud800-\udfff]")


def read_jsonl(file: CorpusFile) -> Iterator[Text | Located]:
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            place = f"{file.name}, line {number}"
            yield read_record(_parse_object(line, place), file.column or "text", file, place)


def read_record(record: Mapping[str, Any], key: str, file: CorpusFile, place: str) -> Text | Located:
    """A JSON object or a table's row, whose text is under `key`."""
    document = Document(
        source=_first(record, "url", "source") or file.name,
        title=_first(record, "title"),
        date=_first(record, "date", "timestamp"),
        revision=_first(record, "revision", "revid"),
        licence=_first(record, "licence", "license") or file.licence,
    )
    if "word" in record and record.keys() & {"start", "end", "sense"}:
        return parse_located({**record, "text": record.get(key)}, document, place)
    if key in record and isinstance(text := record[key] or "", str):
        return Text(document, text.replace("\r\n", "\n"))
    raise InputError(f'{place}: there is no "{key}" string. Name the key that has the text with --column.')


def _parse_object(line: str, place: str) -> dict[str, Any]:
    try:
        record = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        reason = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
        raise InputError(f"{place}: not valid JSON ({reason}). Each line must be one whole object.") from error
    if not isinstance(record, dict):
        raise InputError(f'{place}: not a JSON object. Each line must be one, such as {{"text": "..."}}.')
    if "\\ud" in line or "\\uD" in line:  # half of a surrogate pair is valid JSON, but no text
        return {k: SURROGATE.sub("\ufffd", v) if isinstance(v, str) else v for k, v in record.items()}
    return record


def _first(record: Mapping[str, Any], *keys: str) -> str:
    return next((str(record[key]) for key in keys if isinstance(record.get(key), str | int) and record[key]), "")
