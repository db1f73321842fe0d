"""`harvest remove`"""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, notice
from store.errors import InputError

if TYPE_CHECKING:
    from store.sources import Removal


def command(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A file, a folder, a site such as example.org, or an address.")
    ],
    yes: Annotated[bool, typer.Option("--yes", help="Remove people's answers on its contexts without asking.")] = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Remove a source with all that came from it.

    Its documents, contexts, labels and kept pages go. If people's answers or picks would go too, you are asked first.
    Your own files are not touched. `harvest sources` lists the sources.
    """
    from harvest.removal import remove_source
    from store.database import open_database

    def confirm(removal: "Removal") -> bool:
        notice(f"People's work goes with {source}, for good. Answers: {removal.answers:,}; picks: {removal.picks:,}.")
        if not (yes or sys.stdin.isatty()):
            raise InputError("Nothing was removed. Add --yes to remove them too.")
        return yes or typer.confirm("Remove it?", err=True)

    with open_database(db) as database:
        removal = remove_source(database, source, confirm)
    if removal is None:
        notice("Nothing was removed.")
        raise typer.Exit(1)
    counts = f"documents: {len(removal.documents):,}; contexts: {removal.contexts:,}; answers: {removal.answers:,}"
    notice(f"Removed {counts}.{' `tag run` brings the other labels up to date.' * bool(removal.words)}")
