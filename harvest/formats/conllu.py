"""CoNLL-U, the format of Universal Dependencies: https://universaldependencies.org/format.html"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from harvest.formats.file import PART, CorpusFile
from harvest.sampling import Text
from store.errors import InputError
from store.records import Document

_COMMENT = re.compile(r"#\s*(newdoc|newpar|text)(?: id)?\s*(?:=(.*))?")
_ID = re.compile(r"([0-9]{1,6})(?:([-.])([0-9]{1,6}))?")
_ENDED = re.compile(r"[.!?…][\"'”’») ]*$")


@dataclass(slots=True)
class _Sentence:
    comments: dict[str, str] = field(default_factory=dict)
    tokens: list[tuple[str, str, bool]] = field(default_factory=list)
    """Each as written, with its part of speech and whether a space follows."""

    def text(self) -> str:
        return self.comments.get("text") or "".join(form + " " * space for form, _, space in self.tokens).rstrip()


def read_conllu(file: CorpusFile) -> Iterator[Text]:
    """The running text of each document, in which the file's own tags rule out what is no noun."""
    title, parts, size, others = "", list[str](), 0, list[int]()
    for sentence in _sentences(file):
        if parts and ("newdoc" in sentence.comments or size > PART):
            yield Text(Document(file.name, title, licence=file.licence), "".join(parts), not_nouns=frozenset(others))
            parts, size, others = [], 0, []
        title = sentence.comments.get("newdoc", title)
        text = sentence.text()
        gap = (
            "" if not parts else " " if _ENDED.search(parts[-1][-9:]) and "newpar" not in sentence.comments else "\n\n"
        )
        size += len(gap)
        end = 0
        for form, tag, _ in sentence.tokens:
            if (start := text.find(form, end, end + len(form) + 20)) >= 0:
                end = start + len(form)
                if tag not in ("NOUN", "PROPN", "X", "_"):
                    others.append(size + start)
        parts += (gap, text)
        size += len(text)
    if parts:
        yield Text(Document(file.name, title, licence=file.licence), "".join(parts), not_nouns=frozenset(others))


def _sentences(file: CorpusFile) -> Iterator[_Sentence]:
    sentence, covered = _Sentence(), 0
    for number, raw in enumerate(file.lines(), 1):
        line = unicodedata.normalize("NFC", raw.replace("\xad", "")).strip(" \t\ufeff")
        cells = line.split("\t")
        # The numbering parts sentences, so that blank lines may be missing or doubled.
        is_first = cells[0].startswith("1-") or (cells[0] == "1" and not (covered and len(sentence.tokens) == 1))
        if sentence.tokens and (is_first or line.startswith("#")):
            yield sentence
            sentence, covered = _Sentence(), 0
        if line.startswith("#"):
            if comment := _COMMENT.fullmatch(line):
                sentence.comments[comment[1]] = (comment[2] or "").strip()
        elif line:
            word = _ID.fullmatch(cells[0])
            if not word or len(cells) != 10:
                raise InputError(
                    f"{file.name}, line {number}: a word's line in CoNLL-U has a number and nine more fields, "
                    "with tabs between them."
                )
            # A range (2-3) is the written token, and its words follow it. A decimal (2.1) is a word left unsaid.
            if word[2] != "." and int(word[1]) > covered:
                sentence.tokens.append((cells[1], cells[3], "SpaceAfter=No" not in cells[9].split("|")))
                covered = int(word[3]) if word[2] else 0
    if sentence.tokens:
        yield sentence
