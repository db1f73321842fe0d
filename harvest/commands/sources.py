"""`harvest sources`"""

from typing import Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, notice, printable


def command(
    failed: Annotated[bool, typer.Option("--failed", help="List the web pages that failed, with the reason.")] = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """List the files, wikis and sites that contexts came from."""
    from store.database import open_database
    from store.sources import list_sources
    from store.web import load_failures

    with open_database(db) as database:
        if failed:
            lines = [f"{failure.url}\t{failure.reason}" for failure in load_failures(database)]
        else:
            lines = [f"{s.documents:9} {s.contexts:9} {s.answers:8}  {s.origin}" for s in list_sources(database)]
    if not lines:
        notice("No page has failed." if failed else "Nothing is harvested yet.")
    elif not failed:
        print("documents  contexts  answers  source")
    for line in lines:
        print(printable(line))
