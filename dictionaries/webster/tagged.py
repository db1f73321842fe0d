"""Gutenberg's tagged Webster (pgw050*.txt): the eleven volumes, with tags round headwords, senses and quotations."""

import re
from collections.abc import Iterator
from pathlib import Path

from dictionaries.reading import Part, Skipped
from dictionaries.webster.heads import Entry, split_head
from dictionaries.webster.markup import resolve_entities, tidy
from dictionaries.webster.senses import author_name
from dictionaries.webster.volumes import read_volume
from store.records import Quotation

NAME = "webster-tagged"

_PARAGRAPH = re.compile(r"<p>", re.IGNORECASE)
_TAG = re.compile(r"<!.{0,200}?!>|</?[a-zA-Z][a-zA-Z0-9]{0,15}/?>")
_GREEK = re.compile(r"<grk>([^<]*+)</grk>")
_HEAD = re.compile(r"(?:[\s{|]|<!.{0,40}?!>)*+<hw>")


def recognises(text: str) -> bool:
    # GCIDE's source files have these tags too, but other entities, and <source> after every paragraph.
    return "</hw>" in text and "<def>" in text and "<source>" not in text


def read(text: str, name: Path, skipped: Skipped) -> Iterator[Part]:
    return read_volume(NAME, text, _entries, skipped)


def _entries(text: str, line: int, supplement: bool) -> Iterator[Entry]:
    entry = None
    for paragraph in _PARAGRAPH.split(text):
        tagged = " ".join(paragraph.replace("<BR>", " ").split())
        if _HEAD.match(tagged):
            if entry:
                yield entry
            entry = split_head(_plain(tagged))
            entry.line = line
        elif entry and tagged.startswith("<blockquote>"):
            quoted, _, author = (resolve_entities(_plain(part)) for part in tagged.rpartition("</blockquote>"))
            entry.paragraphs.append(Quotation(tidy(quoted), author_name(author)) if quoted else Quotation(tidy(author)))
        elif entry and (plain := _plain(tagged)):
            entry.paragraphs.append(plain)
        line += paragraph.count("\n")
    if entry:
        yield entry


def _plain(tagged: str) -> str:
    # In transliterated Greek these marks are breathings and accents.
    tagged = _GREEK.sub(lambda greek: re.sub("[\"'`^~]", "", greek[1]), tagged)
    return " ".join(_TAG.sub("", tagged).split())
