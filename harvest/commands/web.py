"""`harvest web`"""

from typing import Annotated

import typer

from harvest.limits import DEFAULT_LIMITS, Limits
from harvest.options import ContactOption, EndpointOption, LimitOption, PagesOption, PerDocumentOption
from harvest.terminal import DEFAULT_DB, DbOption, notice, printable


def command(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Nouns of a loaded dictionary.")],
    endpoint: EndpointOption = None,
    contact: ContactOption = None,
    limit: LimitOption = DEFAULT_LIMITS.per_word,
    per_document: PerDocumentOption = DEFAULT_LIMITS.per_document,
    pages: PagesOption = DEFAULT_LIMITS.pages,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Search again, and read the pages that are new or have changed.")
    ] = False,
    list_searches: Annotated[
        bool, typer.Option("--list-searches", help="Print the word, sense, query and URL of each search result.")
    ] = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Gather contexts from Wikipedia or another MediaWiki.

    Searches for the bare noun and for each sense's distinctive words, and follows the noun's disambiguation page.
    Every answer is kept, so an interrupted harvest resumes and nothing is fetched twice.
    """
    from harvest.web import harvest_web
    from store.database import open_database

    limits = Limits(limit, per_document, pages)
    with open_database(db) as database:
        harvests = harvest_web(database, words, endpoint, limits, contact=contact, refresh=refresh)
    for harvest in harvests:
        notice(str(harvest))
        for search in harvest.searches if list_searches else ():
            for url in search.found or [""]:
                print(printable("\t".join([harvest.contexts.word, search.sense or "", search.query, url])))
