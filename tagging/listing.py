"""Senses and sentences as plain lines of a terminal."""

import shutil
import sys
import textwrap

from harvest.terminal import printable
from store.records import Context, Sense, Verdict

NO_SENSE = "no listed sense fits"
VERDICT_NAMES = {
    Verdict.NONE: "none of these",
    Verdict.NAME: "a name",
    Verdict.NOT_NOUN: "not a noun",
    Verdict.JUNK: "junk",
    Verdict.UNCLEAR: "unclear",
}
WIDEST = 100


def describe(sense: Sense | None) -> str:
    """A sense's definition after its labels: "(Zoology) One of the Cheiroptera"."""
    if sense is None:
        return NO_SENSE
    labels = f"({', '.join(sense.labels)}) " if sense.labels else ""
    return labels + (sense.definition or f"sense {sense.id}")


def marked(context: Context) -> str:
    """The sentence with its noun in brackets."""
    text = context.text
    return f"{text[: context.start]}[{text[context.start : context.end]}]{text[context.end :]}"


def paragraph(lead: str, text: str) -> str:
    """`text` hanging after `lead`: wrapped for a terminal, and on one line for a pipe."""
    lead, text = printable(lead), " ".join(printable(text).split())
    if not sys.stdout.isatty():
        return lead + text
    width = min(shutil.get_terminal_size().columns, WIDEST)
    indent = " " * min(len(lead), width // 3)
    return textwrap.fill(text, width, initial_indent=lead, subsequent_indent=indent)


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
