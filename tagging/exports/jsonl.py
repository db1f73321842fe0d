"""JSON Lines: one context a line, by word and sense, best first."""

import json
from collections.abc import Iterable, Mapping
from typing import BinaryIO

from tagging.exports.credit import CHANGES, definition_credit, licence_link
from tagging.labels import Label
from tagging.lexicon import Headword

# JSON allows these raw, but a terminal obeys the controls and some readers end a line at the separators.
_ESCAPES = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))}


def write(headwords: Iterable[Headword], out: BinaryIO) -> None:
    for headword in headwords:
        for meaning in headword.meanings:
            for label in meaning.examples:
                document = headword.documents[label.context.document]
                record = label_record(label) | {"source": document.source, "licence": document.licence or None}
                if link := licence_link(document.licence):
                    record |= {"licence_url": link, "changes": CHANGES}
                if credit := definition_credit(meaning.sense):
                    record["definition_credit"] = credit
                record |= {"verdict": label.verdict, "pick": headword.picks.get(label.context.id)}
                if headword.language:
                    record["translation"] = headword.chosen.get(label.context.id)
                out.write(json_line(record))


def label_record(label: Label) -> dict[str, object]:
    context = label.context
    return {
        "id": context.id,
        "word": context.word,
        "text": context.text,
        "start": context.start,
        "end": context.end,
        "sense": label.sense and label.sense.id,
        "definition": label.sense and label.sense.definition,
        "confidence": round(label.confidence, 4),
        "accepted": label.accepted,
        "origin": label.origin,
        "is_name": context.is_name,
    }


def json_line(record: Mapping[str, object]) -> bytes:
    line = json.dumps(record, ensure_ascii=False)
    return f"{line if line.isprintable() else line.translate(_ESCAPES)}\n".encode(errors="backslashreplace")
