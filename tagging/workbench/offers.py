"""The senses that a word could take from elsewhere: other loaded dictionaries, and encyclopedia articles."""

from dataclasses import dataclass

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
    """An article's id is its title."""
    credit: str
    """For the history of the entry that takes it."""


def list_offers(db: Database, word: str) -> list[Offer]:
    offers = [Offer(e.dictionary, sense, e.dictionary) for e in other_entries(db, word) for sense in e.senses]
    offers += map(_from_article, load_articles(db, word))
    return [offer for offer in offers if offer.sense.definition]


def _from_article(article: Article) -> Offer:
    opening = next((article.lead[start:end] for start, end in split_sentences(article.lead)), article.description)
    credit = f"{article.url} ({article.licence})" if article.licence else article.url
    return Offer(ARTICLE, Sense(article.title, opening), credit)
