"""Concordance lines for a terminal, with the noun in one column, and lists of collocates."""

import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from textwrap import shorten
from typing import Any

from rich.cells import cell_len, set_cell_size

from harvest.terminal import counted, printable
from store.records import Context, Noun
from tagging.listing import NO_SENSE, VERDICT_NAMES, describe, marked, paragraph
from tagging.tables import table
from tagging.workbench.concordance import NAME, NONE, PHRASE, UNLABELLED, Line, by_kind
from tagging.workbench.logdice import Company

PIPE_WIDTH = 160


def kind_names(noun: Noun) -> dict[str, str]:
    """What each `Line.kind` stands for."""
    names = {str(verdict): name for verdict, name in VERDICT_NAMES.items()}
    names |= {NONE: NO_SENSE, NAME: "a name, or part of one", PHRASE: "part of one of the dictionary's phrases"}
    return names | {UNLABELLED: "not labelled yet"} | {sense.id: describe(sense) for sense in noun.senses}


def line_width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else PIPE_WIDTH


def kwic(context: Context, width: int) -> str:
    """The noun in brackets, in the middle of at most `width` cells."""
    side = max(5, (width - len(context.word) - 3) // 2)
    left = _flat(context.text[max(0, context.start - 4 * side) : context.start])[-side:]
    while cell_len(left) > side:
        left = left[1:]
    rest = _flat(f"[{context.text[context.start : context.end]}]{context.text[context.end : context.end + 4 * side]}")
    return " " * (side - cell_len(left)) + left + set_cell_size(rest, max(len(context.word) + 4, width - side)).rstrip()


def concordance_rows(lines: Sequence[Line], *, ids: bool = False, whole: bool = False) -> Iterator[str]:
    """Each line after its sense and confidence. A question mark means "not accepted"."""
    kinds = max((len(line.kind) for line in lines), default=0)
    keys = max((len(line.context.id) for line in lines), default=0)
    width = line_width()
    for line in lines:
        chance = f"{line.confidence:4.0%}{' ' if line.accepted else '?'}" if line.is_rated else " " * 5
        lead = printable(f"{f'{line.context.id:{keys}} ' if ids else ''}{line.kind:{kinds}} {chance} ")
        if whole:
            yield lead + _flat(f"{marked(line.context)} <{line.document.source}>")
        else:
            yield lead + kwic(line.context, width - len(lead))


def line_record(line: Line) -> dict[str, Any]:
    context = line.context
    return {
        "id": context.id,
        "text": context.text,
        "start": context.start,
        "end": context.end,
        "kind": line.kind,
        "confidence": line.confidence if line.is_rated else None,
        "accepted": line.accepted,
        "origin": line.origin or None,
        "phrase": line.phrase and line.phrase.text,
        "source": line.document.source,
    }


def collocate_records(noun: Noun, lines: Sequence[Line], chosen: Sequence[Line], most: int) -> Iterator[dict[str, Any]]:
    """For each kind among the `chosen` of all `lines`, its collocates and the phrases that it has."""
    company, names = Company(noun, [line.context for line in lines]), kind_names(noun)
    for kind, own in by_kind(noun, chosen).items():
        yield {
            "kind": kind,
            "definition": names[kind],
            "lines": len(own),
            "collocates": [*map(asdict, company.collocates((line.context for line in own), most))],
            "phrases": dict(Counter(line.phrase.text for line in own if line.phrase).most_common()),
        }


def collocate_rows(records: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    for record in records:
        definition = shorten(record["definition"], 60, placeholder="…")
        yield paragraph(f"{record['kind']}  ", f"{definition} ({counted(record['lines'], 'line')})")
        if record["kind"] == PHRASE:
            yield table([[f"  {text}", f"{count:,}"] for text, count in record["phrases"].items()])
        elif rows := [[f"  {c['word']}", f"{c['lines']:,}", f"{c['log_dice']:.1f}"] for c in record["collocates"]]:
            yield table([["", "lines", "logDice"], *rows])
        yield ""


def _flat(text: str) -> str:
    return re.sub(r"\s+", " ", printable(text))
