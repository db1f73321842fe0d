"""CSV that is safe to open in a spreadsheet: one context a row, with the noun in a column of its own."""

import codecs
import csv
import re
from collections.abc import Iterable
from typing import BinaryIO

from tagging.exports.credit import CHANGES, definition_credit, licence_link
from tagging.exports.markup import one_line
from tagging.lexicon import Headword

COLUMNS = (
    *("word", "sense", "definition", "translation", "text", "form", "start", "end"),
    *("confidence", "accepted", "origin", "id", "source", "licence", "licence_url", "changes", "definition_credit"),
)

# A cell also begins after a semicolon, where the spreadsheet takes that for the separator.
_FORMULA = re.compile(r"^(?=\s*[-=+@＝＋－＠])|(?<=;)(?=\"*[-=+@＝＋－＠])")
# What a spreadsheet would turn into another number, or a date: 007, 12e345, 1.10, 1-2.
_ALTERED = re.compile(r"0\d+|\d{12,}|\d+[eE]\d+|\d+\.\d*0|\d+[-/:]\d+")


def write(headwords: Iterable[Headword], out: BinaryIO) -> None:
    # Without the byte order mark, Excel does not take the file for UTF-8.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(out))
    writer.writerow(COLUMNS)
    for headword in headwords:
        for meaning in headword.meanings:
            sense = (meaning.sense.id, meaning.sense.definition) if meaning.sense else ("none", "")
            owed = inert(definition_credit(meaning.sense) or "")
            for label in meaning.examples:
                translation = headword.chosen.get(label.context.id, "")
                context, document = label.context, headword.documents[label.context.document]
                link = licence_link(document.licence) or ""
                about = (context.word, *sense, translation, context.text, context.text[context.start : context.end])
                credit = (label.origin, context.id, document.source, document.licence, link, link and CHANGES)
                figures = (context.start, context.end, round(label.confidence, 4), str(label.accepted).lower())
                writer.writerow([*map(inert, about), *figures, *map(inert, credit), owed])


def inert(text: str) -> str:
    """`text` on one line, after an apostrophe if a spreadsheet would take it for anything but text."""
    text = one_line(text)
    return f"'{text}" if _ALTERED.fullmatch(text) else _FORMULA.sub("'", text)
