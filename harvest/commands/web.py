"""`harvest web`"""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from harvest.limits import DEFAULT_LIMITS, MOST, Limits
from harvest.options import ContactOption, EndpointOption, LimitOption, PagesOption, PerDocumentOption
from harvest.terminal import DEFAULT_DB, DbOption, notice, printable

if TYPE_CHECKING:
    from harvest.web.openweb import OpenWebHarvest
    from store.web import Search


def command(
    words: Annotated[list[str], typer.Argument(metavar="WORD", help="Nouns of a loaded dictionary.")],
    endpoint: EndpointOption = None,
    urls: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Read the pages in this list, which has one address a line.")
    ] = None,
    sites: Annotated[
        list[str] | None,
        typer.Option("--site", "--sitemap", metavar="URL", help="Read a site from this page or sitemap. Repeatable."),
    ] = None,
    searxng: Annotated[
        str | None, typer.Option(metavar="URL", help="Search the web through this SearXNG instance.")
    ] = None,
    contact: ContactOption = None,
    limit: LimitOption = DEFAULT_LIMITS.per_word,
    per_document: PerDocumentOption = DEFAULT_LIMITS.per_document,
    pages: PagesOption = DEFAULT_LIMITS.pages,
    depth: Annotated[
        int, typer.Option(min=0, max=100, help="How many links in a row to follow from a --site.")
    ] = DEFAULT_LIMITS.depth,
    site_pages: Annotated[
        int, typer.Option(min=1, max=MOST, help="The most pages to read of each --site.")
    ] = DEFAULT_LIMITS.site_pages,
    delay: Annotated[
        float, typer.Option(min=0, max=120, help="Seconds between requests to a site, unless it asks for more.")
    ] = 1.0,
    allowed_hosts: Annotated[
        list[str] | None,
        typer.Option("--allow-host", metavar="HOST[:PORT]", help="A private host that links may lead to. Repeatable."),
    ] = None,
    retry: Annotated[
        bool, typer.Option("--retry", help="Ask again for pages that failed; with no source, for all of them.")
    ] = False,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Search again, and read the pages that are new or have changed.")
    ] = False,
    list_searches: Annotated[
        bool, typer.Option("--list-searches", help="Print the word, sense, query and URL of each search result.")
    ] = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Gather contexts from Wikipedia, another MediaWiki, or the open web.

    A wiki or --searxng is searched for the bare noun and for each sense's distinctive words. --urls and --site read the
    pages you name instead. robots.txt is obeyed, and only a page's main text is used.

    Every answer is kept, so an interrupted harvest resumes and nothing is fetched twice.
    """
    from store.database import open_database

    limits = Limits(limit, per_document, pages, depth, site_pages)
    with open_database(db) as database:
        if urls or sites or searxng or retry:
            from harvest.web.crawl import read_url_list
            from harvest.web.fetching import Manners
            from harvest.web.openweb import Places, harvest_open_web

            listed = read_url_list(urls) if urls else ()
            places = Places(listed, sites or (), searxng, allowed_hosts or (), retry, refresh)
            result = harvest_open_web(database, words, places, limits, Manners(delay, contact=contact or ""))
            _report(result)
            searches = result.searches
        else:
            from harvest.web.wiki import harvest_web

            harvests = harvest_web(database, words, endpoint, limits, contact=contact, refresh=refresh)
            notice("\n".join(map(str, harvests)))
            searches = {harvest.contexts.word: harvest.searches for harvest in harvests}
    for word, made in searches.items() if list_searches else ():
        _print_searches(word, made)


def _report(result: "OpenWebHarvest") -> None:
    for word in result.words:
        notice(str(word))
    notice(
        f"Pages read: {result.pages:,}; failed: {len(result.failures):,}; asked for in this run: {result.fetched:,}."
    )
    for reason, count in Counter(result.failures.values()).most_common(5):
        notice(f"  {count:,}: {reason}")
    if result.failures:
        notice("`harvest sources --failed` lists the failures, and --retry tries them again.")
    if result.is_cut_short:
        notice("A higher --site-pages would read more.")


def _print_searches(word: str, searches: Iterable["Search"]) -> None:
    for search in searches:
        for url in search.found or [""]:
            print(printable("\t".join([word, search.sense or "", search.query, url])))
