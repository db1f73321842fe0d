"""GCIDE, the enlarged Webster, as it is laid out for dictd (Debian's dict-gcide)."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from html.entities import html5
from pathlib import Path

from dictionaries.reading import Part, Skipped
from dictionaries.webster.entries import read_nouns
from dictionaries.webster.heads import Entry
from dictionaries.webster.markup import PARENTHESIS, tidy
from dictionaries.webster.senses import author_name
from store.records import Quotation

NAME = "gcide"

_ENTRY = re.compile(r"\n\n(?=[^\s\\][^\\\n]{0,100}+\n?\\)")
_SPELLING = r"(?P<form>[^\\]{1,100}?) ?\\[^\\]{0,200}+\\"
_NEXT_FORM = re.compile(rf"(?:[ ,;.]|{PARENTHESIS}|\b(?:or|[Aa]lso|and)\b|[nav]\.)*+(?![\[\d]){_SPELLING}")
_GRAMMAR = re.compile(
    rf"(?:[ ,;.]|{PARENTHESIS}(?=[ ,;.]*+(?:\(|[a-z]{{1,6}}\.)))*+"
    r"(?P<tags>(?:(?:n|a|v|adj|adv|prep|pron|conj|interj|imp|p|pr|prop|pl|pref|suff|obs|pret|superl|compar|sing|vb"
    r"|t|i|f|m|fem|masc|pers|phr|collect)(?:\.|(?=[,;]))[ ,&]*+(?:or (?=[a-z]+\.))?)*+)"
)
# "[1913 Webster +PJC]" ends a paragraph, and the next entry's headword may have strayed in after it.
_SOURCE = re.compile(
    r"\[(?:1913 Webster|Webster 1913|WordNet|Century Dict|\+? ?(?:PJC|RDH|GG|RP|MW10|MI11|RHUD)\b|AS\])"
    r"(?:[^\]\n]*+\])?.*"
)
_CHARACTER = re.compile(r"\[(?:([-=.'`^\"~,*])([A-Za-z]{1,2})|([A-Za-z]{1,2})\^|([A-Za-z]{2,8})|frac(\d)x?(\d+))\]")
_ACCENTS = {"'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303", ",": "\u0327"}
_NAMED = dict(
    pair.split("=")
    for pair in 'ae=æ AE=Æ oe=œ OE=Œ aum=ä imac=i add=a asl=a udd=u th=th ng=n root=√ pounds=£ min=′ sec=″ ldqo="'.split()
)
_SENSE_NUMBER = re.compile(r"(?<=[a-z}])\[(?:wn)?\d{1,2}[a-z]?\]")
_AUTHOR = re.compile(r"(?<![\"-]) --(?=[A-Z\d])(?:(?! See | Called | -- )[^\[\]\"])*+")
_PIECE = re.compile(r"\n(?= {3,14}(?:\([a-z]\)|\d{1,2}\.) )")
_OPENS_SENSE = re.compile(r"\([a-z]\)|\d{1,2}\.(?: |$)")


def recognises(text: str) -> bool:
    return "[1913 Webster]" in text and bool(_ENTRY.search(f"\n\n{text}"))


def read(text: str, name: Path, skipped: Skipped) -> Iterator[Part]:
    yield Part(NAME, read_nouns(_entries(text), skipped), part=NAME)


def _entries(text: str) -> Iterator[Entry]:
    line = -1
    for article in _ENTRY.split(f"\n\n{text}"):
        first, *blocks = article.split("\n\n")
        if entry := _read_head(first):
            entry.line = line
            if not entry.grammar or "n" in entry.grammar or "-- n." in article:
                entry.paragraphs += _paragraphs(blocks)
            yield entry
        line += article.count("\n") + 2


def _read_head(block: str) -> Entry | None:
    text, forms, position = _unwrap(block), [], 0
    while form := _NEXT_FORM.match(text, position):
        forms.append(form["form"].strip())
        position = form.end()
    if not forms:
        return None
    grammar = _GRAMMAR.match(text, position)
    assert grammar is not None  # the pattern matches any text
    tags, _, plurals = re.sub(r"(?<=\.), (?=pl\. $)", "; ", grammar["tags"]).partition("; ")
    rest = (f"; {plurals}" if plurals else "") + text[grammar.end() :]
    is_name = tags.startswith(("prop. n", "pr. n")) and forms[0][0].isupper()
    return Entry(", ".join(forms), tags.strip(" .,"), rest if rest[:1] == ";" else f" {rest}", is_name=is_name)


def _paragraphs(blocks: list[str]) -> Iterator[str | Quotation]:
    """Senses, quotations, phrases and synonyms, without the notes and what is quoted in them."""
    in_sense = True
    for block in blocks:
        block = block.lstrip("\n")
        opening = block.lstrip(" ")
        if opening.startswith(("Note:", "Usage:")):
            in_sense = False
        elif opening.startswith(("Syn:", "Syn.")):
            yield f"Syn. {_unwrap(opening[4:])}"
        elif opening.startswith("{"):
            in_sense = False
            yield _unwrap(block)
        elif len(block) - len(opening) > 7 and not _OPENS_SENSE.match(opening):
            quoted, dash, author = _plain(block).rpartition(" --")
            if in_sense:
                is_signed = dash and author[:1] not in " "
                yield Quotation(tidy(quoted), author_name(author)) if is_signed else Quotation(tidy(_plain(block)))
        elif text := _unwrap(block):
            in_sense = in_sense or text[0].isdigit()
            if in_sense:
                yield text


def _unwrap(block: str) -> str:
    """The block as the Gutenberg files would have it, but without the authors who only vouch for a sense."""
    if "--" not in block:
        return _plain(block)
    text = " ".join(_AUTHOR.sub(" ", _plain(piece)).rstrip() for piece in _PIECE.split(block))
    return re.sub(r'(?<=") --(?=[A-Z\d])', " ", text)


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
