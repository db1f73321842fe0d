"""Harvesting from a wiki: the bare noun for its usual senses, and targeted pages so that rare ones get examples."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from harvest.http import Client, Pace
from harvest.limits import DEFAULT_LIMITS, Limits
from harvest.sampling import Sampler
from harvest.selection import Selection, Yield
from harvest.terminal import notice, progress
from harvest.web.contact import operator_contact
from harvest.web.disambiguation import find_articles
from harvest.web.mediawiki import Page, Wiki, pace_for, wikipedia
from harvest.web.queries import bare_query, sense_queries
from harvest.web.targeting import PAGES_PER_SENSE, choose, in_turn
from store.articles import save_articles
from store.database import Database
from store.nouns import get_noun
from store.records import Noun
from store.web import Search, save_searches


@dataclass(frozen=True, slots=True)
class WebHarvest:
    contexts: Yield
    searches: list[Search]
    pages: int
    articles: int

    def __str__(self) -> str:
        return (
            f"{self.contexts}\n  Searches: {len(self.searches):,}; pages read: {self.pages:,}; "
            f"articles on its meanings: {self.articles:,}."
        )


def harvest_web(
    db: Database,
    words: Sequence[str],
    endpoint: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
    *,
    contact: str | None = None,
    refresh: bool = False,
    pace: Pace | None = None,
) -> list[WebHarvest]:
    """Store contexts and articles for each of `words`. A word is saved whole, and what was fetched is always kept."""
    nouns = {noun.word: noun for noun in (get_noun(db, word) for word in words)}
    contact = operator_contact(contact)
    pace = pace or pace_for(endpoint or wikipedia("en"), contact)
    if pace.interval > 1:
        notice("Without --contact, Wikipedia allows ten requests a minute: expect about ten minutes for a new word.")
    with closing(Client(pace, contact)) as client:
        return [
            _harvest_word(db, Wiki(endpoint or wikipedia(noun.language), client, db, refresh=refresh), noun, limits)
            for noun in nouns.values()
        ]


def _harvest_word(db: Database, wiki: Wiki, noun: Noun, limits: Limits) -> WebHarvest:
    found = _search(wiki, noun, limits.pages)
    articles = find_articles(wiki, noun)
    kinds = [[page] for page, article in articles.items() if not article.is_name]
    aimed = [pages for search, pages in found.items() if search.sense is not None]
    targets = [*dict.fromkeys(in_turn(in_turn([aimed, kinds])))][: limits.pages // 2]

    targeted = {}
    for page in progress(targets, f"Reading pages on the senses of {noun.word}"):
        sampler = Sampler([noun], limits)
        sampler.add(wiki.read(page), wiki.endpoint)
        targeted[page] = sampler.samples[noun.word]

    sampler, read = Sampler([noun], limits), set[Page]()
    bare = sampler.samples[noun.word]
    for page in progress(next(iter(found.values())), f"Reading pages on {noun.word}"):
        if len({page, *read, *targets}) > limits.pages or sum(1 for _ in bare.nouns) >= limits.per_word:
            break
        read.add(page)
        sampler.add(wiki.read(page), wiki.endpoint)

    occurrences = bare.occurrences + sum(sample.occurrences for page, sample in targeted.items() if page not in read)
    selection = Selection(db, noun.word)
    choose(selection, bare, [*targeted.values()], limits.per_word)
    with db.transaction():
        save_searches(db, noun.word, found)
        save_articles(db, noun.word, articles.values())
        contexts = selection.save(occurrences, bare.capped, limits.per_word)
    return WebHarvest(contexts, [*found], len({*read, *targets}), len(articles))


def _search(wiki: Wiki, noun: Noun, count: int) -> dict[Search, list[Page]]:
    """Each search with the articles it found, the bare noun's first."""
    titles: dict[str, list[str]] = {bare_query(noun): wiki.search(bare_query(noun), count)}
    aims = {}
    for sense, queries in progress(sense_queries(noun).items(), f"Searching for the senses of {noun.word}"):
        for query in queries:
            if query not in titles:
                titles[query], aims[query] = wiki.search(query, PAGES_PER_SENSE), sense
            if titles[query]:
                break
    resolved = wiki.resolve([title for hits in titles.values() for title in hits])
    found = {}
    for query, hits in titles.items():
        pages = [page for page in dict.fromkeys(map(resolved.get, hits)) if page and not page.is_disambiguation]
        found[Search(wiki.endpoint, query, aims.get(query), tuple(page.url for page in pages))] = pages
    return found
