"""Senses and sentences as plain lines of a terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from harvest.terminal import printable
from store.records import Context, Sense, Verdict
from tagging.labels import Label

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


def marked(*contexts: Context) -> str:
    """The sentence that `contexts` share, with their nouns in brackets."""
    text = contexts[0].text
    for start, end in sorted({(context.start, context.end) for context in contexts}, reverse=True):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text


def tagged_lines(labels: Sequence[Label]) -> Iterator[str]:
    """Each sentence, and under it the sense of each of its nouns. A question mark means "not accepted"."""
    for number, (_, together) in enumerate(groupby(labels, lambda label: label.context.text)):
        group = [*together]
        if number:
            yield ""
        yield paragraph("", marked(*(label.context for label in group)))
        width = max(len(label.context.word) for label in group)
        for label in group:
            lead = f"  {label.context.word:{width}} "
            if label.context.is_name and not label.accepted:
                yield paragraph(f"{lead}{'':7}", "a name, or part of one")
            elif label.phrase:
                yield paragraph(f"{lead}{'':7}", f'part of the phrase "{label.phrase.text}"')
            else:
                key = f" [{label.sense.id}]" if label.sense else ""
                doubt = " " if label.accepted else "?"
                yield paragraph(f"{lead}{label.confidence:4.0%}{doubt}  ", describe(label.sense) + key)


def paragraph(lead: str, text: str) -> str:
    """`text` hanging after `lead`: wrapped for a terminal, and on one line for a pipe."""
    lead, text = printable(lead), " ".join(printable(text).split())
    if not sys.stdout.isatty():
        return lead + text
    width = min(shutil.get_terminal_size().columns, WIDEST)
    indent = " " * min(len(lead), width // 3)
    return textwrap.fill(text, width, initial_indent=lead, subsequent_indent=indent)
