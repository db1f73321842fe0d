"""GCIDE, the enlarged Webster, as it is laid out for dictd (Debian's dict-gcide)."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from html.entities import html5
from itertools import pairwise
from pathlib import Path

from dictionaries.reading import Part, Skipped
from dictionaries.webster.entries import read_nouns
from dictionaries.webster.heads import Entry
from dictionaries.webster.markup import PARENTHESIS, tidy
from dictionaries.webster.senses import author_name
from store.records import Quotation

NAME = "gcide"

_ENTRY = re.compile(r"(?:\n\n|\[1913 Webster\] (?=.{1,40} \\))(?=[^\s\\][^\\\n]{0,100}+\n?\\)")
_SPELLING = r"(?P<form>[^\\]{1,100}?) ?\\(?P<marked>[^\\]{0,200}+)\\"
_NEXT_FORM = re.compile(rf"(?:[ ,;.]|{PARENTHESIS}|\b(?:or|[Aa]lso|and)\b|[nav]\.)*+(?![\[\d]){_SPELLING}")
_GRAMMAR = re.compile(
    rf"(?:[ ,;.]|{PARENTHESIS}(?=[ ,;.]*+(?:\(|[a-z]{{1,6}}\.)))*+"
    r"(?P<tags>(?:(?:n|a|v|adj|adv|prep|pron|conj|interj|imp|p|pr|prop|pl|pref|suff|obs|pret|superl|compar|sing|vb"
    r"|t|i|f|m|fem|masc|pers|phr|collect)(?:\.|(?=[,;]))[ ,&]*+(?:or (?=[a-z]+\.))?)*+)"
)
# "[1913 Webster +PJC]" ends a paragraph, and the next entry's headword may have strayed in after it.
_SOURCE = re.compile(
    r"\[(?:1913 Webster|Webster 1913|WordNet|Century Dict|\+? ?(?:PJC|RDH|GG|RP|MW10|MI11|RHUD)\b|AS\])"
    r"(?:[^\[\]]{0,80}+\])?.*"
)
_CHARACTER = re.compile(r"\[(?:([-=.'`^\"~,*])([A-Za-z]{1,2})|([A-Za-z]{1,2})\^|([A-Za-z]{2,8})|frac(\d)x?(\d+))\]")
_ACCENTS = {"'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303", ",": "\u0327"}
_NAMED = {"ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "aum": "ä", "imac": "i", "add": "a", "asl": "a", "udd": "u"}
_NAMED |= {"th": "th", "ng": "n", "root": "√", "pounds": "£", "min": "′", "sec": "″", "ldqo": '"', "rdqo": '"'}
_SENSE_NUMBER = re.compile(r"(?<=[a-z}])\[(?:wn)?\d{1,2}[a-z]?\]")
_AUTHOR = re.compile(r"(?<![\"-]) --(?=[A-Z\d])(?:(?! See | Called | -- )[^\[\]\"()]|\([^()]*+\))*+(?!\))")
_DASH_BEFORE_AUTHOR = re.compile(r"(?<=[ (])--(?=[A-Z\d])")
_LINK_BEFORE_LABEL = re.compile(r"\b((?:Hence|Specifically|Specif\.|Especially|Also):) (\([A-Z][^()]*+\))")
_RUN_ON = re.compile(r"--\s+\{[a-z](?=[^{}]*+\},? (?:n|a|adv)\.)")
# Wherever a definition names a phrase, the conversion to dictd has begun a new paragraph.
_FALSE_BREAK = re.compile(r"(?<=[a-z(,]) ?\n\n(?= +\{)")
_BLOCK = re.compile(r"\n\n|(?<=\])\n(?= {3,14}\([a-z]\) )")
_PIECE = re.compile(r"\n(?= {3,14}(?:\([a-z]\)|\d{1,2}\.) )")
_OPENS_SENSE = re.compile(r"\([a-z]\)|\d{1,2}\.(?: |$)")


def recognises(text: str) -> bool:
    return "[1913 Webster]" in text and bool(_ENTRY.search(f"\n\n{text}"))


def read(text: str, name: Path, skipped: Skipped) -> Iterator[Part]:
    yield Part(NAME, read_nouns(_entries(text), skipped), part=NAME)


def _entries(text: str) -> Iterator[Entry]:
    text = f"\n\n{text}"
    line, counted = -1, 0
    for start, end in pairwise([*(entry.end() for entry in _ENTRY.finditer(text)), len(text)]):
        line, counted = line + text.count("\n", counted, start), start
        article = text[start:end]
        first, *blocks = _BLOCK.split(_FALSE_BREAK.sub(" ", article) if "\n\n   {" in article else article)
        if entry := _read_head(first):
            entry.line = line
            if not entry.grammar or "n" in entry.grammar or "-- n." in article:
                entry.paragraphs += _paragraphs(blocks)
            yield entry


def _read_head(block: str) -> Entry | None:
    text, forms, position = _unwrap(block), [], 0
    while form := _NEXT_FORM.match(text, position):
        # The first spelling is in ASCII, with "attach'e" for "attaché".
        has_accent = not form["marked"].isascii() and re.search("['`^\",~][a-zE]", form["form"])
        forms.append(form["marked" if has_accent else "form"].strip())
        position = form.end()
    if not forms:
        return None
    grammar = _GRAMMAR.match(text, position)
    assert grammar is not None  # the pattern matches any text
    rest = text[grammar.end() :].removeprefix("]")
    if grammar["tags"].endswith(", pl. ") and rest[:3].lower() == forms[0][:3].lower():
        return Entry(", ".join(forms), "n", f"; pl. {rest}")
    is_name = grammar["tags"].startswith(("prop. n", "pr. n")) and forms[0][:1].isupper()
    return Entry(
        ", ".join(forms), grammar["tags"].strip(" .,"), rest if rest[:1] == ";" else f" {rest}", is_name=is_name
    )


def _paragraphs(blocks: list[str]) -> Iterator[str | Quotation]:
    """Senses, quotations, phrases and synonyms, without the notes and what is quoted in them."""
    in_note = in_phrases = False
    for block in blocks:
        block = block.lstrip("\n")
        opening = block.lstrip(" ")
        if opening.startswith(("Note:", "Usage:")):
            in_note = True
        elif opening.startswith(("Syn:", "Syn.")):
            yield f"Syn. {_unwrap(opening[4:])}"
        elif opening.startswith("{"):
            in_phrases = True
            yield _unwrap(block)
        elif _OPENS_SENSE.match(opening):
            in_note, in_phrases = False, in_phrases and opening[0] == "("
            if not in_phrases:
                yield _unwrap(block)
        elif in_note or in_phrases:
            continue
        elif len(block) - len(opening) > 7:
            quoted, *senses = _PIECE.split(block)
            yield _quotation(_plain(quoted))
            yield from map(_unwrap, senses)
        else:
            yield _unwrap(block)


def _quotation(text: str) -> Quotation:
    quoted, *authors = _DASH_BEFORE_AUTHOR.split(text)
    return Quotation(tidy(quoted), author_name(authors[0]) if authors else "")


def _unwrap(block: str) -> str:
    """The block as the Gutenberg files would have it, but without the authors who only vouch for a sense."""
    if "--" in block:
        pieces = _PIECE.split(_RUN_ON.sub(lambda run_on: run_on[0].upper(), block))
        text = _DASH_BEFORE_AUTHOR.sub("", " ".join(_AUTHOR.sub(" ", _plain(piece)).rstrip() for piece in pieces))
    else:
        text = _plain(block)
    return _LINK_BEFORE_LABEL.sub(r"\2 \1", text) if ": (" in text else text


def _plain(text: str) -> str:
    text = _CHARACTER.sub(lambda code: _character(code[0], *code.groups()), _SOURCE.sub("", text))
    return " ".join(_SENSE_NUMBER.sub("", text).replace("{", "").replace("}", "").split())


@cache
def _character(code: str, mark: str, letter: str, short: str, name: str, above: str, below: str) -> str:
    """What a code such as ['e] or [deg] stands for. Marks of pronunciation are dropped; other brackets stay."""
    if letter:
        return unicodedata.normalize("NFC", letter + _ACCENTS.get(mark, ""))
    if above:
        return f" {above}/{below}"
    return short or _NAMED.get(name) or (html5.get(f"{name};", code) if len(name) > 2 or name in "mu pi nu" else code)
