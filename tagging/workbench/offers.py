"""The senses that a word could take from elsewhere: other loaded dictionaries, and encyclopedia articles."""

from dataclasses import dataclass, replace

from harvest.sentences import split_sentences
from store.articles import Article, load_articles
from store.database import Database
from store.nouns import other_entries
from store.records import Sense

ARTICLE = "article"


@dataclass(frozen=True, slots=True)
class Offer:
    source: str
    """A dictionary's name, or ARTICLE."""
    sense: Sense
    """With its own source set, since a copy is owed credit. An article's id is its title."""


def list_offers(db: Database, word: str) -> list[Offer]:
    offers = [
        Offer(entry.dictionary, replace(sense, source=sense.source or entry.dictionary))
        for entry in other_entries(db, word)
        for sense in entry.senses
    ]
    offers += map(_from_article, load_articles(db, word))
    return [offer for offer in offers if offer.sense.definition]


def _from_article(article: Article) -> Offer:
    opening = next((article.lead[start:end] for start, end in split_sentences(article.lead)), article.description)
    return Offer(ARTICLE, Sense(article.title, opening, source=article.url, licence=article.licence))
