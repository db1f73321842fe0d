import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, counted, notice, printable, progress
from store.errors import InputError
from tagging.options import OutputOption
from tagging.translation.results import DEFAULT_CONFIDENCE

if TYPE_CHECKING:
    from tagging.translation.results import Repair

BATCH = 5000
"""Lines repaired together."""


def command(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="The English text; - is standard input.")],
    translation: Annotated[
        Path | None, typer.Argument(metavar="[TRANSLATION]", help="Its machine translation, line for line.")
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="LANG", help="The translation's language, if the lexicon has several.")
    ] = None,
    apertium: Annotated[bool, typer.Option("--apertium", help="Translate with the installed Apertium.")] = False,
    server: Annotated[
        str | None,
        typer.Option(
            "--libretranslate",
            metavar="URL",
            help="Translate on this server, with any key in $SENSEMILL_TRANSLATE_KEY.",
        ),
    ] = None,
    confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Change a noun from this chance that the change is right.")
    ] = DEFAULT_CONFIDENCE,
    explain: Annotated[bool, typer.Option("--explain", help="Show each change and its reason on stderr.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line, with its changes.")] = False,
    output: OutputOption = None,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Repair the nouns that a machine translation got wrong.

    A noun is replaced only when the engine's word belongs to another of its senses. In French and Spanish the
    determiner and adjacent adjectives are made to agree; agreement that may be left to mend is flagged on stderr.
    """
    from store.database import open_database
    from tagging.exports.destination import open_destination
    from tagging.translation import engines
    from tagging.translation.glossary import open_translator
    from tagging.translation.repair import Repairer

    if (translation is not None) + apertium + (server is not None) != 1:
        raise InputError(
            "Say where the translation comes from, in one way: a second file, --apertium or --libretranslate."
        )
    if output and output.exists() and source.exists() and output.samefile(source):
        raise InputError(f"{output} is the source text. Choose another --output.")
    with open_database(db) as database, open_destination(output) as out:
        translator = open_translator(database, to)
        lines, languages = _read(source), (translator.source, translator.language)
        if translation:
            texts = _read_parallel(translation, source, lines)
        elif server is not None:
            texts = engines.libretranslate(lines, *languages, server, os.environ.get("SENSEMILL_TRANSLATE_KEY"))
        else:
            texts = engines.apertium(lines, *languages)
        repairer, pairs = Repairer(translator), [*zip(lines, texts, strict=True)]
        changed = flagged = 0
        for start in progress(range(0, len(pairs), BATCH), "Repairing"):
            for number, repair in enumerate(repairer.repair(pairs[start : start + BATCH], confidence), start + 1):
                out.write(_line(number, repair, as_json, out.isatty()))
                _explain(number, repair, explain)
                changed += len(repair.changes)
                flagged += sum(bool(change.flags) for change in repair.changes)
    notice(f"{counted(len(lines), 'line')}: {counted(changed, 'noun')} changed, {flagged:,} flagged.")


def _read(path: Path) -> list[str]:
    from dictionaries.files import decode, read_all, read_text
    from tagging.translation.repair import check_lines

    name = "Standard input" if str(path) == "-" else str(path)
    text = decode(read_all(sys.stdin.buffer, name), name) if str(path) == "-" else read_text(path)
    lines = text.removesuffix("\n").split("\n") if text else []
    check_lines(lines, name)
    return lines


def _read_parallel(translation: Path, source: Path, lines: list[str]) -> list[str]:
    """One for each of `lines`. The files may differ in the empty lines at their ends."""
    texts = _read(translation)
    if any(map(str.strip, lines[len(texts) :] + texts[len(lines) :])):
        raise InputError(
            f"{source} has {len(lines):,} lines and {translation} has {len(texts):,}. "
            "Give each line's translation on the line with the same number."
        )
    return (texts + [""] * len(lines))[: len(lines)]


def _line(number: int, repair: "Repair", as_json: bool, is_terminal: bool) -> bytes:
    from tagging.exports.jsonl import json_line

    if as_json:
        changes = [asdict(change) | {"reason": change.reason} for change in repair.changes]
        return json_line({"line": number, **asdict(repair), "changes": changes})
    return f"{printable(repair.text) if is_terminal else repair.text}\n".encode()


def _explain(number: int, repair: "Repair", in_full: bool) -> None:
    for change in repair.changes:
        if in_full:
            notice(f"line {number}: {change.before} → {change.after} ({change.confidence:.0%}): {change.reason}.")
        for flag in change.flags:
            notice(f"line {number}: check {change.after}. {flag}.")
