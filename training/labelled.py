"""The model-labelled Wikipedia contexts and model-written sentences that teach Webster's senses."""

import gzip
import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from store.articles import Article
from store.records import Context, Noun, Sense
from tagging.auto.meanings import Outsider, article_outsider
from training.lessons import Case, Lesson

LABELS = Path(__file__).parent / "data" / "webster-wikipedia.jsonl.gz"
MATCHES = Path(__file__).parent / "data" / "matches.jsonl"
REACH = 300
"""Characters kept on each side of a noun: more than any window needs."""


def read_articles(path: Path) -> dict[int, str]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return {int(article["id"]): article["text"] for article in map(json.loads, lines)}


def webster_lessons(webster: Mapping[str, Noun], articles: Mapping[int, str], split: str) -> Iterator[Lesson]:
    """A lesson for each noun of `split`. The senses that Webster lacks come last, and are the withheld ones.

    The nouns of "dev" are never trained on. Their verbs are left out, as a harvest would leave them.
    """
    with gzip.open(LABELS, "rt", encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if row["split"] == split and row["word"] in webster]
    for row in rows:
        noun = webster[row["word"]]
        first = 1 + max(sense.homograph for sense in noun.senses)
        added = [Sense(s["id"], s["definition"], homograph=i) for i, s in enumerate(row["added"], first)]
        noun = replace(noun, senses=(*noun.senses, *added))
        known = {sense.id for sense in noun.senses}
        withheld = frozenset(sense.id for sense in added)
        cases = [Case(context, right, withheld) for context, right in _contexts(row, articles) if right <= known]
        if cases:
            yield Lesson(noun, tuple(cases))


def _contexts(row: Mapping[str, Any], articles: Mapping[int, str]) -> Iterator[tuple[Context, frozenset[str]]]:
    word = row["word"]
    for article, start, end, label in row["labelled"]:
        if label != "not-noun" or row["split"] == "train":
            yield (
                passage_context(word, articles, article, start, end),
                frozenset(() if isinstance(label, str) else label),
            )
    for senses, sentence in row["written"]:
        text = sentence.replace("«", "").replace("»", "")
        yield Context("", word, text, sentence.index("«"), sentence.index("»") - 1), frozenset(senses)


def passage_context(word: str, articles: Mapping[int, str], article: int, start: int, end: int) -> Context:
    text = articles[article]
    opening = max(text.rfind("\n", 0, start) + 1, start - REACH)
    passage = text[opening : end + REACH].partition("\n")[0]
    return Context(f"{article}.{start}", word, passage, start - opening, end - opening, document=article)


def labelled_matches(
    webster: Mapping[str, Noun], wordnet: Mapping[str, Noun], articles: Mapping[int, str]
) -> Iterator[tuple[Noun, list[Outsider], np.ndarray]]:
    """Nouns with WordNet's senses and Wikipedia's articles, and which of Webster's senses each of those is."""
    for row in map(json.loads, MATCHES.read_text(encoding="utf-8").splitlines()):
        noun, outsiders = webster[row["word"]], []
        for key, label in row["meanings"]:
            if isinstance(key, int):
                title, lead = articles[key].split("\n\n")[:2]
                outsiders.append(article_outsider(Article(title, "", "", lead, is_name=label == "name")))
            else:
                outsiders += [Outsider(sense) for sense in wordnet[noun.word].senses if sense.id == key]
        yield noun, outsiders, np.array([[s.id in label for s in noun.senses] for _, label in row["meanings"]])
