"""Harvesting from the open web: a list of pages, a site or its sitemap, or a search engine's results."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from urllib.parse import urljoin

from harvest.addresses import Reach, site_of, typed_address
from harvest.http import Client, Pace
from harvest.limits import DEFAULT_LIMITS, Limits
from harvest.sampling import Sampler, Text
from harvest.selection import Selection, Yield, choose_sample
from harvest.terminal import progress
from harvest.web.crawl import Crawl
from harvest.web.fetching import Manners
from harvest.web.queries import bare_query, sense_queries
from harvest.web.searxng import Searxng
from harvest.web.targeting import PAGES_PER_SENSE, choose, in_turn
from store.database import Database
from store.errors import InputError, NetworkError
from store.nouns import get_noun
from store.records import Noun
from store.web import Fetched, Kind, Search, load_failures, save_searches


@dataclass(frozen=True, slots=True)
class Places:
    """Where to look. With `retry` and no place, the pages that failed before are the list."""

    urls: Sequence[str] = ()
    sites: Sequence[str] = ()
    searxng: str | None = None
    allowed_hosts: Sequence[str] = ()
    """Hosts that may have a private address, beside those of `urls` and `sites`."""
    retry: bool = False
    refresh: bool = False


@dataclass(frozen=True, slots=True)
class OpenWebHarvest:
    words: list[Yield]
    searches: dict[str, list[Search]]
    """By word."""
    pages: int
    fetched: int
    failures: dict[str, str]
    """The reason, by URL."""
    is_cut_short: bool


def harvest_open_web(
    db: Database, words: Sequence[str], places: Places, limits: Limits = DEFAULT_LIMITS, manners: Manners | None = None
) -> OpenWebHarvest:
    """Store contexts of `words`. What was fetched, and each failure, is kept even if the harvest is interrupted."""
    nouns = [*{noun.word: noun for noun in (get_noun(db, word) for word in words)}.values()]
    manners = manners or Manners()
    urls, sites = [*map(typed_address, places.urls)], [*map(typed_address, places.sites)]
    named = urls + sites
    if not (named or places.searxng):
        if not (failures := load_failures(db)):
            raise InputError("No page has failed, so there is nothing to try again.")
        urls, named = [failure.url for failure in failures], [failure.url for failure in failures if failure.named]
    reach = Reach().with_urls(named).with_hosts(places.allowed_hosts)
    crawl = Crawl(db, reach, manners, retry=places.retry, refresh=places.refresh)

    yields, searches = [], {}
    if urls or sites:
        sampler = _sample(Sampler(nouns, limits), crawl.walk(urls, sites, limits.depth, limits.site_pages))
        choices = [choose_sample(db, word, sample, limits.per_word) for word, sample in sampler.samples.items()]
        with db.transaction():
            yields += [save() for save in choices]
    if places.searxng:
        with closing(Client(Pace(manners.delay), manners.contact)) as client:
            engine = Searxng(places.searxng, client, db, refresh=places.refresh)
            for noun in nouns:
                searches[noun.word] = _search(engine, noun, limits.pages)
                yields.append(_harvest_results(db, crawl, noun, searches[noun.word], limits))
    pages = sum(kind is Kind.PAGE for kind in crawl.seen.values())
    if crawl.failures and not pages:
        url, reason = next(iter(crawl.failures.items()))
        raise NetworkError(
            f"No page could be read. {url}: {reason}. `harvest sources --failed` lists each failure; "
            "add --retry to try them again."
        )
    return OpenWebHarvest(yields, searches, pages, crawl.fetched, crawl.failures, crawl.is_cut_short)


def _sample(sampler: Sampler, pages: Iterable[Fetched]) -> Sampler:
    for page in pages:
        sampler.add(Text(page.document, page.text, site_of(page.document.source)), urljoin(page.url, "/"))
    return sampler


def _search(engine: Searxng, noun: Noun, count: int) -> list[Search]:
    """The bare noun's first."""
    aims = {bare_query(noun): None} | {queries[0]: sense for sense, queries in sense_queries(noun).items()}
    return [
        Search(
            engine.endpoint, query, sense, (*engine.search(query, noun.language, PAGES_PER_SENSE if sense else count),)
        )
        for query, sense in progress(aims.items(), f"Searching for {noun.word}")
    ]


def _harvest_results(db: Database, crawl: Crawl, noun: Noun, searches: list[Search], limits: Limits) -> Yield:
    general, *aimed = searches
    targets = [*dict.fromkeys(in_turn(search.found for search in aimed))][: limits.pages // 2]
    urls = [*dict.fromkeys([*targets, *general.found])][: limits.pages]
    pages = {page.url: page for page in crawl.pages(urls)}
    sampler = _sample(Sampler([noun], limits), (pages[url] for url in general.found if url in pages))
    bare = sampler.samples[noun.word]
    targeted = {url: _sample(Sampler([noun], limits, sampler), [pages[url]]).samples[noun.word] for url in targets}
    others = sum(sample.occurrences for url, sample in targeted.items() if url not in general.found)
    selection = Selection(db, noun.word)
    choose(selection, bare, [*targeted.values()], limits.per_word)
    with db.transaction():
        save_searches(db, noun.word, searches)
        return selection.save(bare.occurrences + others, bare.capped, limits.per_word)
