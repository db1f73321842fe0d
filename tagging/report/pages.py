"""Gathering each word's page, and writing the file. Jinja escapes every text; the script sets only `textContent`."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from harvest.terminal import counted, printable, progress
from store.database import Database
from store.errors import MissingStageError
from store.records import Document, Sense
from tagging.exports.credit import CHANGES, licence_link
from tagging.lexicon import Headword, Selection, read_lexicon
from tagging.papers.explain import explain_word
from tagging.report.frequencies import Frequency, sense_frequencies
from tagging.report.plot import Plot, centroid_plot
from tagging.words import harvested_words
from tagging.workbench.concordance import Line, by_kind, load_lines, sort_lines
from tagging.workbench.kwic import kind_names
from tagging.workbench.logdice import Collocate, Company
from tagging.workbench.orders import Order

FOLDER = Path(__file__).parent
COLLOCATES = 10
LSA_AXES = 10
COLOURS = 8
"""As many as page.css defines. They go to the commonest senses."""


@dataclass(frozen=True)
class Page:
    headword: Headword
    lines: Sequence[Line]
    kinds: dict[str, list[Line]]
    names: dict[str, str]
    colours: dict[str, int]
    frequencies: list[Frequency]
    collocates: dict[str, list[Collocate]]
    plot: Plot | None

    def concordance(self) -> dict[str, Any]:
        """What page.js reads."""
        documents = {line.context.document: line.document for line in self.lines}
        rows = [
            [*map(printable, (c.text[: c.start], c.text[c.start : c.end], c.text[c.end :])), c.document, *judgement]
            for line in self.lines
            for c, judgement in [(line.context, (line.kind, line.confidence if line.is_rated else None, line.accepted))]
        ]
        sources = {row: [printable(d.title or d.source), _link(d), d.licence] for row, d in documents.items()}
        return {"rows": rows, "sources": sources, "colours": self.colours}


def write_report(db: Database, selection: Selection, out: BinaryIO, notify: Callable[[str], None]) -> None:
    words = harvested_words(db, selection.words)
    headwords = progress(read_lexicon(db, selection, notify), "Writing", len(words))
    templates = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    templates.filters |= {"link": _link, "licence_link": licence_link, "counted": counted, "percent": "{:.0%}".format}
    style, script = ((FOLDER / name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    parts = templates.get_template("page.html").generate(
        words=words,
        pages=(_page(db, headword) for headword in headwords),
        style=style,
        script=script,
        digests=[b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in (style, script)],
        changes=CHANGES,
    )
    out.writelines(part.encode() for part in parts)


def _page(db: Database, headword: Headword) -> Page:
    noun = headword.noun
    lines = sort_lines(noun, load_lines(db, noun), Order.SENSE)
    kinds, company = by_kind(noun, lines), Company(noun, [line.context for line in lines])
    used = sorted((sense.id for sense in noun.senses if sense.id in kinds), key=lambda key: -len(kinds[key]))
    try:
        plot = centroid_plot(explain_word(db, noun.word, axes=LSA_AXES))
    except MissingStageError:  # too few labels, which the page says
        plot = None
    return Page(
        headword,
        lines,
        kinds,
        kind_names(noun),
        {key: number for number, key in enumerate(used[:COLOURS], 1)},
        sense_frequencies(noun, lines),
        {kind: company.collocates((line.context for line in own), COLLOCATES) for kind, own in kinds.items()},
        plot,
    )


def _link(work: Document | Sense) -> str:
    """Only a web address becomes a link: a source can be any text that a user's file gave."""
    return work.source.partition(" | ")[0] if re.match(r"https?://", work.source, re.IGNORECASE) else ""
