"""Showing each finding, and adopting it with a key."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from textwrap import shorten
from typing import Any

import typer

from harvest.terminal import counted, notice, printable
from store.answers import retract_entries
from store.database import Database
from store.edits import load_edits, undo_edit
from store.errors import InputError
from store.records import Answer, Context, Sense, Verdict
from tagging.discover.findings import Explorer, Finding
from tagging.listing import WIDEST, describe, paragraph
from tagging.workbench.editing import Editor, give_lines
from tagging.workbench.kwic import kwic, line_width

SHOWN = 6
"""Only the lines on show become answers: nobody has read the others."""


def finding_record(finding: Finding) -> dict[str, Any]:
    return {
        "size": len(finding.lines),
        "collocates": [collocate.word for collocate in finding.collocates],
        "lines": [{"id": c.id, "text": c.text, "start": c.start, "end": c.end} for c in finding.lines[:SHOWN]],
        "matches": [
            {"source": offer.source, "id": offer.sense.id, "definition": offer.sense.definition, "fit": round(fit, 2)}
            for offer, fit in finding.matches
        ],
        "nearest": finding.nearest and {"id": finding.nearest[0].id, "fit": round(finding.nearest[1], 2)},
        "contexts": [context.id for context in finding.lines],
    }


def finding_rows(finding: Finding) -> Iterator[str]:
    width, lines = min(line_width(), WIDEST), finding.lines
    names = ", mostly names" if 2 * sum(line.is_name for line in lines) > len(lines) else ""
    size = f"{counted(len(lines), 'line')} from {counted(len({line.document for line in lines}), 'document')}{names}"
    yield paragraph("", ": ".join(filter(None, [size, ", ".join(c.word for c in finding.collocates)])))
    for number, line in enumerate(lines[:SHOWN], 1):
        yield f" ({number}) {kwic(line, width - 5)}"
    for key, (offer, fit) in enumerate(finding.matches, 1):
        yield paragraph(f"  {key} {fit:4.0%}  ", f"{offer.source}: {_brief(offer.sense)}")
    if finding.nearest:
        sense, fit = finding.nearest
        yield paragraph(f"  l {fit:4.0%}  ", f"already listed as {sense.id}: {_brief(sense)}")


class Dialogue:
    """At a terminal each key acts at once. Piped input has a key a line, with what it asks for after a space."""

    def __init__(self, db: Database, explorer: Explorer, groups: Sequence[Sequence[Context]], annotator: str) -> None:
        self._db, self._explorer = db, explorer
        self._editor = Editor(db, explorer.word, annotator)
        self._groups = [*groups]
        # For each group that was dealt with, what takes that back; None if it was skipped.
        self._steps: list[Callable[[], object] | None] = []

    def run(self) -> None:
        while waiting := self._groups[len(self._steps) :]:
            finding = self._explorer.examine(waiting[0])
            print("\n".join([*finding_rows(finding), ""]), flush=True)
            key, text = self._read(finding)
            if key is None:  # nobody is there, so the rest is only listed
                for other in map(self._explorer.examine, waiting[1:]):
                    print("\n".join([*finding_rows(other), ""]))
            if key in (None, "q"):
                return
            try:
                self._obey(finding, key or "s", text)
            except InputError as error:
                if not sys.stdin.isatty():
                    raise
                notice(f"{error}\n")

    def _read(self, finding: Finding) -> tuple[str | None, str]:
        if not sys.stdin.isatty():
            line = sys.stdin.readline()
            key, _, text = line.strip().partition(" ")
            return key.lower() if line else None, text
        if not sys.stdout.isatty():
            return None, ""
        keys = [f"{'/'.join('123'[: len(finding.matches)])} adopt"] if finding.matches else []
        keys += ["a define", *(["l listed"] if finding.nearest else []), "x drop a line"]
        print(
            "  ".join([*keys, f"s skip ({len(self._groups) - len(self._steps) - 1} more)", "u undo", "q quit"]),
            flush=True,
        )
        try:
            key = typer.getchar().strip().lower()
            text = input(question) if (question := {"a": "Definition: ", "x": "Line number: "}.get(key)) else ""
        except (EOFError, KeyboardInterrupt):
            return "q", ""
        print()
        return key, text

    def _obey(self, finding: Finding, key: str, text: str) -> None:
        shown = finding.lines[:SHOWN]
        offers = {str(number): offer for number, (offer, _) in enumerate(finding.matches, 1)}
        numbers = [str(number) for number in range(1, len(shown) + 1)]
        if key in offers or key == "a":
            sense = offers[key].sense if key in offers else Sense("", text)
            added = self._editor.add(sense, [line.id for line in shown])
            notice(f"Added {added.id}, with the {counted(len(shown), 'line')} on show as answers.\n")
            self._step(partial(undo_edit, self._db, self._explorer.word, load_edits(self._db, self._explorer.word)[-1]))
        elif key == "l" and finding.nearest:
            self._step(self._answer(shown, finding.nearest[0]))
        elif key == "x" and text.strip() in numbers and len(shown) > 1:
            self._groups[len(self._steps)] = [line for line in finding.lines if line is not shown[int(text) - 1]]
        elif key == "s":
            self._step(None)
        elif key == "u" and self._steps:
            if take_back := self._steps.pop():
                take_back()
                self._explorer.learn()
        else:
            raise InputError(f'"{printable(f"{key} {text}".strip()[:80])}" is not one of the choices here.')

    def _answer(self, lines: Sequence[Context], sense: Sense) -> Callable[[], None]:
        answers = [Answer(line.id, Verdict.SENSE, sense.id, self._editor.annotator) for line in lines]
        entries = give_lines(self._db, self._explorer.word, answers)
        notice(f"Saved the {counted(len(lines), 'line')} on show as {sense.id}.\n")
        return partial(retract_entries, self._db, entries)

    def _step(self, take_back: Callable[[], object] | None) -> None:
        self._steps.append(take_back)
        if take_back:
            self._explorer.learn()


def _brief(sense: Sense) -> str:
    return shorten(describe(sense), 160, placeholder="…")
