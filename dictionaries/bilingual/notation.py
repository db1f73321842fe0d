"""The notation that printed dictionaries share: `2. <n> [zool.] (mammal) chauve-souris <f>, pipistrelle <f> [rare]`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum

from store.bilinguals import COMMON_GENDER, PLURAL_ONLY, Equivalent

_PIECE = re.compile(r"<[^<>]*>|\{[^{}]*\}|[][(),;]|[^][<>{}(),;]+")
_NUMBERING = re.compile(r"(?:(?:[IVX]{1,4}(?:\.|\s|$)|\d{1,3}[.)>]|\d{1,3}$|[a-zа-я]\))\s*)+")
_PRONUNCIATION = re.compile(r"(?<!\S)//?[^/\s][^/]{0,80}//?(?![^\s,])")
_GENDERS = {
    **dict.fromkeys(("m", "masc", "masculine", "male", "nm", "mpl"), "m"),
    **dict.fromkeys(("f", "fem", "feminine", "female", "nf", "fpl"), "f"),
    **dict.fromkeys(("n", "nt", "neut", "neuter"), "n"),
    **dict.fromkeys(("mf", "nmf"), COMMON_GENDER),
}
_PLURAL = frozenset({"p", "pl", "plural", "mpl", "fpl"})
_NOUN = re.compile(r"n|nn|s|sb|noun|subst|sust|сущ")
_ADJECTIVE = re.compile(r"a|adj|adjective|прил")
_OTHER = re.compile(
    r"v[tir]?|vb|verb|adv|adverb|prop|pn|name|propernoun|prep|preposition|pron|pronoun|conj|conjunction|int|interj"
    r"|interjection|num|numeral|phrase|proverb|prefix|suffix|art|article|det|determiner|particle|contraction|symbol"
    r"|phraseologicalunit|initialism|acronym|гл|нареч"
)


class Kind(Enum):
    NOUN, ADJECTIVE, OTHER = range(3)


@dataclass
class Line:
    """What stands before the first translation describes the sense; what follows one describes that word."""

    kind: Kind | None = None
    is_numbered: bool = False
    is_pronounced: bool = False
    gloss: str = ""
    fields: list[str] = field(default_factory=list)
    equivalents: list[Equivalent] = field(default_factory=list)


def word_kind(label: str) -> Kind | None:
    """The part of speech that `label` names, if it names one."""
    first = re.split(r"[\s.,]", label.strip().lower())[0]
    kinds = ((_NOUN, Kind.NOUN), (_ADJECTIVE, Kind.ADJECTIVE), (_OTHER, Kind.OTHER))
    return next((kind for pattern, kind in kinds if pattern.fullmatch(first)), None)


def make_equivalent(lemma: str, marks: Iterable[str], plural: str = "", note: str = "") -> Equivalent:
    """`marks` are labels such as "m", "f-p" or "slang". Those that are not grammar join the note."""
    genders, notes = set(), [note]
    for mark in marks:
        parts = re.findall(r"\w+", mark.lower())
        if any(part in _GENDERS or part in _PLURAL for part in parts):
            genders |= {_GENDERS[part] for part in parts if part in _GENDERS}
            if _PLURAL.intersection(parts):
                plural, notes = plural or lemma, [*notes, PLURAL_ONLY]
        elif word_kind(mark) is not Kind.NOUN:
            notes.append(mark)
    if len(genders) > 1:  # "n, masc" is a masculine noun
        genders.discard("n")
    gender = COMMON_GENDER if len(genders) > 1 else "".join(genders)
    return Equivalent(lemma.replace("’", "'").replace("‐", "-"), gender, plural, ", ".join(filter(None, notes)))


def read_line(text: str) -> Line:
    line = Line()
    text = text.strip()
    if numbering := _NUMBERING.match(text):
        line.is_numbered, text = True, text[numbering.end() :]
    if "/" in text:
        text, count = _PRONUNCIATION.subn("", text)
        line.is_pronounced = bool(count)
    words: list[str] = []
    marks: list[str] = []
    is_closed = False
    for opening, content in (*_pieces(text), (",", "")):
        if opening == ",":
            if words:
                line.equivalents.append(make_equivalent(" ".join(words), marks))
            words, marks, is_closed = [], [], False
        elif not opening:
            if not (words or line.equivalents) and (numbering := _NUMBERING.match(content)):
                line.is_numbered, content = True, content[numbering.end() :]
            if is_closed and content:  # "ami <m> amie <f>", or "ami <m> / amie <f>"
                line.equivalents.append(make_equivalent(" ".join(words), marks))
                words, marks, is_closed = [], [], False
            words += content.strip("/ ").split()
        elif words or line.equivalents:
            marks.append(content)
            is_closed = is_closed or (opening == "<" and bool(words))
        elif opening == "(":
            line.gloss = f"{line.gloss}; {content}" if line.gloss else content
        elif opening == "<" and (kind := word_kind(content)):
            line.kind = kind
        elif content:
            line.fields.append(content)
    return line


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """Each piece with its opening bracket; with "," for a separator, and with nothing for plain words."""
    depth, opening = 0, ""
    held: list[str] = []
    for piece in _PIECE.findall(text):
        if piece in ("(", "["):
            depth += 1
            if depth == 1:
                opening, held = piece, []
                continue
        elif piece in (")", "]"):
            if depth == 1:
                yield opening, " ".join("".join(held).split())
            depth = max(0, depth - 1)
            if not depth:
                continue
        if depth:
            held.append(piece.strip("<>"))
        elif piece in (",", ";"):
            yield ",", ""
        elif piece[0] in "<{":
            yield "<", piece[1:-1].strip()
        elif content := piece.strip("~ \t"):
            yield "", content
    if depth:
        yield opening, " ".join("".join(held).split())
