"""Gutenberg #660–670: eleven files, a paragraph to a line, with no mark for the start of an entry."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path

from dictionaries.reading import Part, Skipped
from dictionaries.webster.entries import read_nouns
from dictionaries.webster.heads import Entry, is_head, split_head
from dictionaries.webster.markup import resolve_entities, strip_tags, tidy
from dictionaries.webster.senses import CITATION, author_name, strip_citation
from store.records import Quotation

NAME = "webster"
VOLUMES = ("ab", "c", "de", "fgh", "ijkl", "mno", "pq", "r", "s", "tuvw", "xyz")

_HEADER_END = re.compile(r"^.*\(908\) ?561-3416.*$|^\*END\*THE SMALL PRINT.*$", re.M)
_SUPPLEMENT = re.compile(r"^[^\w\n]*(?:p>)?[^\w\n]*1913 Supplementary Section.*$", re.M)
_NOUN_LINE = re.compile(r"^[A-Z][\w*\"`-]* \([^()\n]*\), n\.[ ;]", re.M)
_UNMARKED_HEAD = re.compile(r"[A-Z][\w'-]*+(?: [\w'-]++){1,3}+\. (?=[\[(A-Z1=])")


def recognises(text: str) -> bool:
    return bool(_NOUN_LINE.search(text, 0, 200_000))


def read(text: str, name: Path, skipped: Skipped) -> Iterator[Part]:
    return read_volume(NAME, text, _entries, skipped)


def read_volume(
    dictionary: str, text: str, split: Callable[[str, int, bool], Iterator[Entry]], skipped: Skipped
) -> Iterator[Part]:
    """The volume's nouns and, apart from them, the Supplement's.

    `split` is given a text, the number of its first line, and whether it is the Supplement.
    """
    start = max((header.end() for header in _HEADER_END.finditer(text, 0, 20_000)), default=0)
    supplement = _SUPPLEMENT.search(text) if "Supplementary Section" in text else None
    entries = split(text[start : supplement.start() if supplement else None], text.count("\n", 0, start) + 1, False)
    first = [*islice(entries, 200)]
    if initials := [entry.forms.lstrip("{| ")[:1].lower() for entry in first if entry.grammar]:
        volume = max(VOLUMES, key=lambda letters: sum(initial in letters for initial in initials))
        yield Part(dictionary, read_nouns(chain(first, entries), skipped, volume, volume), part=volume)
    if supplement:
        entries = split(text[supplement.end() :], text.count("\n", 0, supplement.end()) + 1, True)
        # Its homographs follow those of the main work, and "~" sorts after every letter.
        yield Part(dictionary, read_nouns(entries, skipped, "sup"), part="~supplement")


def _entries(text: str, first_line: int, supplement: bool) -> Iterator[Entry]:
    entry = Entry("", "", "")
    quoted: list[str] = []
    for number, line in enumerate(text.replace("\xa0", " ").split("\n"), first_line):
        if not line:
            continue
        if "<" in line:
            line = strip_tags(line)
        paragraph = line.strip()
        if not paragraph:
            continue
        if line[0] == "\t":
            if quoted and len(paragraph) < 50 and paragraph[-1] in ".)" and CITATION.match(paragraph):
                _close_quotation(entry, quoted, paragraph)
            else:
                quoted.append(paragraph)
            continue
        if quoted:
            is_author = len(paragraph) < 70 and CITATION.match(paragraph)
            _close_quotation(entry, quoted, paragraph if is_author else "")
            if is_author:
                continue
        head = None if paragraph[0].isdigit() or paragraph[0] in '(["' else split_head(paragraph)
        # The Supplement gives compounds entries of their own, often without stress marks.
        if head and (is_head(head) or (supplement and _UNMARKED_HEAD.match(paragraph) and ". -- " not in paragraph)):
            if entry.forms:
                yield entry
            entry = head
            entry.line = number
        else:
            entry.paragraphs.append(paragraph)
    if quoted:
        _close_quotation(entry, quoted, "")
    if entry.forms:
        yield entry


def _close_quotation(entry: Entry, lines: list[str], author: str) -> None:
    if not entry.grammar or "n" in entry.grammar:  # most quotations illustrate verbs and adjectives
        text = resolve_entities(" ".join(lines))
        if not author:
            text, author = strip_citation(text)
        entry.paragraphs.append(Quotation(tidy(text), author_name(resolve_entities(author))))
    lines.clear()
