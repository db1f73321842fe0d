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
        typer.Argument(metavar="PATH", help="Files, zip archives or folders. Without one, Webster is downloaded."),
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The dictionary's name. By default Webster's, WordNet's or the file's.")
    ] = None,
    lang: Annotated[
        str | None,
        typer.Option(help="The code of its language, such as es. By default what the file states, else English."),
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="LANG", help="The language of a lexicon's translations that name none; by default fr."),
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

    Reads Webster 1913 (Gutenberg #29765, #660-670 or tagged), GCIDE, a WordNet folder, WN-LMF, Wiktextract JSONL,
    a CSV, TSV or xlsx table with the columns word, definition and optionally id, and the XML of `tag export` with
    its examples and translations. Files may be compressed. Loading a dictionary again updates it and keeps people's
    answers.
    """
    from dictionaries.loading import read_dictionaries, save_dictionaries, saving
    from dictionaries.reading import Skipped
    from harvest.additions import save_additions
    from store.database import open_database
    from store.status import read_status

    lang, to = _language(lang), _language(to)
    gc.disable()  # the records hold no cycles, and the collector would search all of them again and again
    skipped = Skipped()
    paths = paths or [cached_webster(mirror)]
    parts = read_dictionaries(progress(paths, "Reading"), skipped, name and name.strip(), lang, notice)
    with open_database(db, create=True) as database:
        with saving(database, parts):
            changes = save_dictionaries(database, progress(parts, "Saving"), lang)
            added = save_additions(database, parts, to)
        dictionaries = read_status(database).dictionaries

    for dictionary in dictionaries:
        if any(part.dictionary == dictionary.name for part in parts):
            _report_dictionary(dictionary)
    _report_changes(changes)
    for line in added.notices():
        notice(line)
    if skipped.counts():
        notice("Skipped (--list-skipped shows each):" if skipped.items and not list_skipped else "Skipped:")
    for reason, count in skipped.counts():
        notice(f"{count:8,}  {reason}")
    for item in skipped.items if list_skipped else ():
        print("\t".join(" ".join(printable(str(cell)).split()) for cell in item))


def _language(tag: str | None) -> str | None:
    from dictionaries.reading import language_code

    if tag is not None and not re.fullmatch(r"[A-Za-z]{2,3}(?:[-_]\w+)*", tag):
        raise InputError(f'"{tag}" is not a language code. Give one such as en or es.')
    return tag and language_code(tag)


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
