"""`harvest mrd`"""

import gc
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from harvest.gutenberg import MIRROR, cached_webster
from harvest.terminal import DEFAULT_DB, DbOption, notice, printable, progress
from store.errors import InputError

if TYPE_CHECKING:
    from store.dictionaries import Changes
    from store.status import DictionaryStatus


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Files, zip archives or folders. Without one, Webster is downloaded."),
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The dictionary's name. By default a table is named after its file.")
    ] = None,
    lang: Annotated[
        str | None, typer.Option(help="The code of its language, such as es. A new dictionary is otherwise English.")
    ] = None,
    list_skipped: Annotated[
        bool, typer.Option("--list-skipped", help="Print the file, line, reason and text of all that was left out.")
    ] = False,
    mirror: Annotated[
        str,
        typer.Option(envvar="SENSEMILL_MIRROR", metavar="URL", help="The Project Gutenberg mirror to download from."),
    ] = MIRROR,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Load the nouns of a machine-readable dictionary.

    Reads Webster 1913 (Gutenberg #29765 or #660-670), a WordNet folder, or a CSV or TSV table with the columns
    word, definition and optionally id. Files may be compressed. Loading a dictionary again updates it and
    keeps people's answers.
    """
    from dictionaries.loading import read_dictionaries, save_dictionaries
    from dictionaries.reading import Skipped
    from store.database import open_database
    from store.status import read_status

    if lang is not None and not re.fullmatch(r"[A-Za-z]{2,3}(?:[-_]\w+)*", lang):
        raise InputError(f'"{lang}" is not a language code. Give one such as en or es.')
    gc.disable()  # the records hold no cycles, and the collector would search all of them again and again
    skipped = Skipped()
    parts = read_dictionaries(progress(paths or [cached_webster(mirror)], "Reading"), skipped, name and name.strip())
    with open_database(db, create=True) as database:
        changes = save_dictionaries(database, progress(parts, "Saving"), lang and re.split("[-_]", lang.lower())[0])
        dictionaries = read_status(database).dictionaries

    for dictionary in dictionaries:
        if any(part.dictionary == dictionary.name for part in parts):
            _report_dictionary(dictionary)
    _report_changes(changes)
    if skipped.items:
        notice("Skipped:" if list_skipped else "Skipped (--list-skipped shows each):")
    for reason, count in skipped.counts():
        notice(f"{count:8,}  {reason}")
    for item in skipped.items if list_skipped else ():
        print("\t".join(" ".join(printable(str(cell)).split()) for cell in item))


def _report_dictionary(dictionary: "DictionaryStatus") -> None:
    notice(
        f"{dictionary.name} ({dictionary.language}): nouns {dictionary.nouns:,}, "
        f"with two or more senses {dictionary.polysemous_nouns:,}, senses {dictionary.senses:,}."
    )
    if unused := dictionary.nouns - dictionary.nouns_in_use:
        notice(f"Another dictionary stays in use for {unused:,} of them. `harvest use {dictionary.name}` switches.")


def _report_changes(changes: "Changes") -> None:
    if changes.retired or changes.reworded:
        notice(
            f"Senses gone since the last load: {changes.retired:,}; reworded: {changes.reworded:,}. "
            "`tag run` labels their words again."
        )
    if changes.answered_retired:
        notice(
            f"These senses are gone, and people's answers are set aside: {', '.join(changes.answered_retired)}. "
            "The answers count again once the senses are loaded with these ids."
        )
    if changes.answered_reworded:
        notice(f"Check that people's answers still fit these reworded senses: {', '.join(changes.answered_reworded)}.")
