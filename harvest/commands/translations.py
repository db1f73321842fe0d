"""`harvest translations`"""

import gc
from pathlib import Path
from typing import Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, notice, printable, progress
from store.errors import InputError


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH", help="Files, zip archives or folders. Without one, the loaded are listed."),
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="LANG", help="The language of the translations, such as fr; by default the file's."),
    ] = None,
    lang: Annotated[
        str | None,
        typer.Option("--lang", metavar="LANG", help="The language of the headwords; by default the file's, else en."),
    ] = None,
    name: Annotated[str | None, typer.Option(help="One name for all the files. By default each has its own.")] = None,
    remove: Annotated[
        str | None, typer.Option(metavar="NAME", help="Unload this dictionary. Corrections stay.")
    ] = None,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Load the nouns of a bilingual dictionary.

    Reads Wiktextract JSONL, Lingvo DSL, FreeDict (TEI or dictd), the XML of `tag export`, and a CSV, TSV or xlsx
    table with the columns word, translation and optionally definition, sense, gender and plural. Files may be
    compressed. Loading a dictionary again replaces it. `tag align` shows which sense got which translation.
    """
    from dictionaries.bilingual.formats import read_bilinguals
    from dictionaries.bilingual.languages import required_code
    from dictionaries.reading import Skipped
    from store.bilinguals import list_bilinguals, remove_bilingual, save_bilingual
    from store.database import open_database

    source, target = (required_code(given) if given is not None else "" for given in (lang, to))
    if paths and remove:
        raise InputError("Give files to load or --remove, not both.")
    if not paths:
        with open_database(db) as database:
            if remove and not remove_bilingual(database, remove, target or None):
                raise InputError(f'No bilingual dictionary is called "{remove}". `harvest translations` lists them.')
            loaded = list_bilinguals(database)
        for row in loaded:
            print(printable("{}\t{} → {}\t{:,} nouns".format(*row)))
        if not loaded:
            notice("No bilingual dictionary is loaded. Name one, as in `harvest translations en-fr.dsl --to fr`.")
        return

    gc.disable()  # the records hold no cycles, and the collector would search all of them again and again
    skipped = Skipped()
    bilinguals = read_bilinguals(progress(paths, "Reading"), skipped, source, target, name and name.strip(), notice)
    with open_database(db, create=True) as database, database.transaction():
        for bilingual in progress(bilinguals, "Saving"):
            save_bilingual(database, bilingual)
    for bilingual in bilinguals:
        nouns, senses = len(bilingual.entries), sum(map(len, bilingual.entries.values()))
        notice(f"{bilingual.name} ({bilingual.source} → {bilingual.target}): nouns {nouns:,}, senses {senses:,}.")
    if skipped.counts():
        notice("Skipped:")
    for reason, count in skipped.counts():
        notice(f"{count:8,}  {reason}")
