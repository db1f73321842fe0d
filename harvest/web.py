"""Harvesting from a wiki: the bare noun for its usual senses, and targeted pages so that rare ones get examples."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import TypeVar

from harvest.contact import operator_contact
from harvest.disambiguation import find_articles
from harvest.http import Client, Pace
from harvest.limits import DEFAULT_LIMITS, Limits
from harvest.mediawiki import Page, Wiki, pace_for, wikipedia
from harvest.queries import bare_query, sense_queries
from harvest.sampling import Sample, Sampler
from harvest.selection import Selection, Yield
from harvest.terminal import notice, progress
from store.articles import save_articles
from store.contexts import Sourced
from store.database import Database
from store.nouns import get_noun
from store.records import Noun
from store.web import Search, save_searches

T = TypeVar("T")

PAGES_PER_SENSE = 3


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
    targets = [*dict.fromkeys(_in_turn(_in_turn([aimed, kinds])))][: limits.pages // 2]

    targeted = {}
    for page in progress(targets, f"Reading pages on the senses of {noun.word}"):
        sampler = Sampler([noun], limits)
        sampler.add(wiki.read(page))
        targeted[page] = sampler.samples[noun.word]

    sampler, read = Sampler([noun], limits), set[Page]()
    bare = sampler.samples[noun.word]
    for page in progress(next(iter(found.values())), f"Reading pages on {noun.word}"):
        if len({page, *read, *targets}) > limits.pages or sum(1 for _ in bare.nouns) >= limits.per_word:
            break
        read.add(page)
        sampler.add(wiki.read(page))

    occurrences = bare.occurrences + sum(sample.occurrences for page, sample in targeted.items() if page not in read)
    with db.transaction():
        save_searches(db, noun.word, found)
        save_articles(db, noun.word, articles.values())
        selection = Selection(db, noun.word)
        _choose(selection, bare, [*targeted.values()], limits.per_word)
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


def _choose(selection: Selection, bare: Sample, targeted: Sequence[Sample], limit: int) -> None:
    """Targeted pages share up to half of the limit evenly. The bare noun's sample is drawn first, to stay unbiased."""
    from_bare = {item.context.id for item in bare.nouns}
    aimed = [*_in_turn(sample.nouns for sample in targeted)]
    only_aimed = sum(item.context.id not in from_bare for item in aimed)
    selection.fill(bare.nouns, limit - min(limit // 2, max(only_aimed, len(from_bare) + only_aimed - limit)))
    selection.fill(_targeted(aimed), limit)
    selection.fill(bare.nouns, limit)
    selection.fill(bare.names, limit)
    selection.fill(_targeted(_in_turn(sample.names for sample in targeted)), limit)


def _targeted(items: Iterable[Sourced]) -> Iterator[Sourced]:
    return (replace(item, context=replace(item.context, targeted=True)) for item in items)


def _in_turn(groups: Iterable[Iterable[T]]) -> Iterator[T]:
    """The first of each group, then the second of each, and so on."""
    return (item for turn in zip_longest(*groups) for item in turn if item is not None)
