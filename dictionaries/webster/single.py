"""Gutenberg #29765: one hard-wrapped file, with a line in capitals above each entry."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path

from dictionaries.reading import Part, Skipped
from dictionaries.webster.entries import read_nouns
from dictionaries.webster.heads import Entry, headwords, plain_spelling, split_head
from dictionaries.webster.markup import BRACKET, tidy
from dictionaries.webster.phrases import find_phrases
from dictionaries.webster.senses import CITATION, author_name, stem, strip_citation
from store.records import Quotation

NAME = "webster-29765"
WIDTH = 69
"""The column at which the file is wrapped."""

_START = re.compile(r"^\*\*\* ?START OF.*$", re.M)
_END = re.compile(r"\n(?:\*\*\* ?END OF|End of (?:the )?Project Gutenberg)")
_CAPITALS = re.compile(r"\n\n([-']?[A-Z][A-Z0-9' ;,.-]*+)\n(?=(\n?.*))")
_BLANK_LINES = re.compile(r"\n\n+")
_ETYMOLOGY = re.compile(rf"Etym: ?(?:({BRACKET})|\[.*?(?=\([A-Z][\w.& ]+\)$|$))?")
_NUMBER = re.compile(r"\d{1,2}\.(?:\s|$)")
_LETTER = re.compile(r" ?\([a-z]\) ")
_UNPUNCTUATED_AUTHOR = re.compile(r"(?<=[a-z] )(?:[A-Z]\w*\. ?){1,3}$")  # the file has lost its question marks
_FIRST_LETTERS = re.compile(r"[^a-z]")


def recognises(text: str) -> bool:
    return text.find("\nDefn: ", 0, 200_000) >= 0 and bool(_CAPITALS.search(f"\n\n{text[:200_000]}"))


def read(text: str, name: Path, skipped: Skipped) -> Iterator[Part]:
    yield Part(NAME, read_nouns(_entries(text), skipped), part=NAME)


def _entries(text: str) -> Iterator[Entry]:
    text = "\n\n" + text.replace(" \n", "\n")
    start, end = _START.search(text, 0, 20_000), _END.search(text)
    stop = end.start() if end else len(text)
    heads = [m for m in _CAPITALS.finditer(text, start.end() if start else 0, stop) if _is_headword(m[1], m[2])]
    line, counted = -1, 0
    for head, next_start in zip(heads, [*(head.start() for head in heads[1:]), stop], strict=False):
        line, counted = line + text.count("\n", counted, head.start(1)), head.start(1)
        entry = _entry(head[1], text[head.end() : next_start])
        entry.line = line
        yield entry


def _is_headword(capitals: str, below: str) -> bool:
    """Tell a headword from a row of the Morse table, or the end of a name that wrapped to a line of its own."""
    if below.startswith("\n"):
        return "." not in capitals and below.startswith(("\nDefn:", "\n1. "))
    if "." not in capitals and not below.isupper():
        return True
    return _FIRST_LETTERS.sub("", below.lower())[:2] == _FIRST_LETTERS.sub("", capitals.lower())[:2]


def _entry(capitals: str, text: str) -> Entry:
    first, _, body = ("", "", text) if text[:1] == "\n" or _NUMBER.match(text) else text.partition("\n\n")
    head, *lettered = re.split(r"\n(?= ?\([a-z]\) )", first)
    entry = split_head(_unwrap(head.replace("Etym:", " [] Etym:", 1)))
    # The capitals are the more reliable, but they have lost their accents.
    if entry.forms.isascii() or len(plain_spelling(headwords(entry.forms)[0])) < len(capitals.partition(";")[0]) - 1:
        entry.forms = capitals
    if entry.grammar and "n" not in entry.grammar and "-- n." not in text and "--n." not in text:
        return entry  # it will be skipped, so its paragraphs are not worth sorting
    word = headwords(entry.forms)[0]
    blocks = _blocks(["\n".join(lettered), *_BLANK_LINES.split(body.strip("\n"))])
    last_sense = max((position for position, block in enumerate(blocks) if _NUMBER.match(block)), default=0)
    if body.lstrip("\n").startswith("Defn:") and not lettered and not last_sense and "--" not in entry.rest:
        blocks[0] = "1. " + blocks[0][3:]  # so that nothing left on the headword line is taken for the definition
    for position, block in enumerate(blocks):
        entry.paragraphs += _paragraphs(block, word, has_phrases=position >= last_sense)
    return entry


def _blocks(blocks: list[str]) -> list[str]:
    """Join each `Defn:` to the bare number or label above it, and the `2.` of a wrapped `See X, n., 2.` to its line."""
    joined: list[str] = []
    for block in filter(None, blocks):
        if block.startswith("Defn:"):
            block = block.replace("Defn:", "     ", 1)  # the length of a line says whether it ended early
            if joined and not joined[-1].startswith("Note:"):
                joined[-1] = f"{_unwrap(joined[-1])} {block}"
                continue
        elif joined and joined[-1].endswith(",") and _NUMBER.match(block) and _refers(joined[-1]):
            joined[-1] += f" {block}"
            continue
        joined.append(block)
    return joined


def _refers(block: str) -> bool:
    return bool(re.search(r"(?:See|Same as|Cf\.)\s[^.]{1,50}(?:[a-z]\.)?,$", block))


def _paragraphs(block: str, word: str, *, has_phrases: bool) -> Iterator[str | Quotation]:
    """A block's definition, quotations, sub-senses and phrases, which are told apart only by how its lines end."""
    pieces = _pieces(block, word)
    for position, piece in enumerate(pieces):
        opens = position == 0 or bool(_LETTER.match(piece))
        text = _unwrap(piece)
        phrases = find_phrases(" ".join([text, *pieces[position + 1 :]]), word, int(opens)) if has_phrases else None
        is_last = phrases is not None and phrases < len(text)
        own = text[:phrases].rstrip() if is_last else text
        if opens:
            yield own
        elif own:
            quoted, author = strip_citation(own)
            if not author and (last_words := _UNPUNCTUATED_AUTHOR.search(own)):
                quoted, author = own[: last_words.start()], last_words[0]
            yield Quotation(tidy(quoted), author_name(author))
        if is_last:
            yield _unwrap(" ".join([text[phrases:], *pieces[position + 1 :]]))
            return


def _pieces(block: str, word: str) -> list[str]:
    lines = block.split("\n")
    pieces = [lines[0]]
    for position, (above, line) in enumerate(pairwise(lines), 1):
        ended_early = len(above) + 1 + len(line.partition(" ")[0]) < WIDTH
        if (
            line.startswith(" -- ")
            or line[:1].islower()
            or (len(line) < 30 and CITATION.match(line) and line[-1] == ".")
        ):
            starts = False
        elif _LETTER.match(line) or ended_early:
            starts = True
        else:
            starts = above[-1] in ".]" and _is_quotation(lines[position : position + 8], word)
        if starts:
            pieces.append(line)
        else:
            pieces[-1] += f" {line}"
    return pieces


def _is_quotation(lines: list[str], word: str) -> bool:
    """Whether `lines`, which follow a full line, open with a sentence that has the headword and then an author."""
    if lines[0].startswith(("See ", "Called ")):
        return False
    for text in accumulate(lines, "{} {}".format):
        quoted, author = strip_citation(text) if text.endswith(".") else (text, "")
        if author:
            return stem(word) in quoted.lower()
    return False


def _unwrap(text: str) -> str:
    text = " ".join(text.split())
    return _ETYMOLOGY.sub(lambda etymology: etymology[1] or "", text).strip() if "Etym:" in text else text
