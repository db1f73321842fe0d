"""Nouns whose senses are known, on which the papers' methods are tuned and calibrated.

A pseudo-word conflates a few nearly unambiguous nouns, so the word that stood in a Wikipedia sentence is its label.
"""

import gzip
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harvest.occurrences import NounFinder
from harvest.sentences import split_sentences
from store.database import Database
from store.nouns import find_noun, get_noun, list_nouns
from store.records import Context, Noun, Sense
from training.lessons import Lesson

PSEUDO = "zork"
# WordNet's lexicographer files of acts, animals, artifacts, body parts, foods, groups, people, plants and the like.
CONCRETE = {"04", "05", "06", "08", "13", "14", "17", "18", "19", "20", "21", "23", "26", "27"}


@dataclass(frozen=True)
class Known:
    noun: Noun
    contexts: Sequence[Context]
    is_right: NDArray[np.bool_]
    """A row for each context; a column for each sense, and a last one for "no listed sense fits"."""


def semcor_nouns(path: Path, wordnet: Mapping[str, Noun], count: int, rng: random.Random) -> Iterator[Known]:
    """Frequent nouns with WordNet's senses. Half lose their counts, which most dictionaries lack."""
    found = defaultdict(list)
    for line in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
        words = [token[0].replace("_", " ") for token in line["tokens"]]
        start = 0
        for word, (_, tag, keys) in zip(words, line["tokens"], strict=True):
            if keys and tag in ("NN", "NNS") and (lemma := keys[0].partition("%")[0]) in wordnet:
                found[lemma].append((Context("", lemma, " ".join(words), start, start + len(word)), keys))
            start += len(word) + 1
    frequent = sorted(word for word, uses in found.items() if len(uses) >= 40 and len(wordnet[word].senses) > 1)
    for number, word in enumerate(rng.sample(frequent, count)):
        senses = tuple(sense if number % 2 else replace(sense, count=None) for sense in wordnet[word].senses)
        uses = [(context, keys) for context, keys in found[word][:300] if any(s.id in keys for s in senses)]
        is_right = np.array([[*(sense.id in keys for sense in senses), False] for _, keys in uses])
        yield Known(Noun(word, senses), [context for context, _ in uses], is_right)


def labelled_nouns(lessons: Sequence[Lesson], count: int) -> Iterator[Known]:
    """Model-labelled Wikipedia passages with Webster's senses, read as a harvest reads them, names and all."""
    for lesson in lessons[:: max(1, len(lessons) // count)]:
        lacking = lesson.cases[0].withheld
        noun = replace(lesson.noun, senses=tuple(sense for sense in lesson.noun.senses if sense.id not in lacking))
        finder = NounFinder([noun])
        uses = [
            (occurrence.context, case.right - lacking)
            for case in lesson.cases
            if case.context.id  # a model-written sentence has none
            for occurrence in finder.find(case.context.text)
            if occurrence.start == case.context.start
        ]
        if len(uses) >= 3:
            is_right = np.array([[*(sense.id in ids for sense in noun.senses), not ids] for _, ids in uses])
            yield Known(noun, [context for context, _ in uses], is_right)


def plain_uses(articles: Iterable[str], wordnet: Mapping[str, Noun]) -> dict[str, list[Context]]:
    """Wikipedia's sentences with concrete nouns of one or two senses, at most four from an article."""
    plain = {
        word
        for word, noun in wordnet.items()
        if word.isalpha() and len(word) > 3 and len(noun.senses) <= 2 and noun.lemma == word
        if noun.senses[0].id.split(":")[1] in CONCRETE
    }
    uses = defaultdict(list)
    for article in articles:
        taken: Counter[str] = Counter()
        for paragraph in article.splitlines():
            texts = ["", *(paragraph[start:end] for start, end in split_sentences(paragraph)), ""]
            for before, text, after in zip(texts, texts[1:], texts[2:], strict=False):
                for word in plain.intersection(text.split(" ")) if 50 < len(text) < 300 else ():
                    taken[word] += 1
                    if taken[word] <= 4 and len(uses[word]) < 700:
                        start = f" {text} ".index(f" {word} ")
                        uses[word].append(Context("", word, text, start, start + len(word), before, after))
    return {word: uses[word] for word in sorted(uses) if len(uses[word]) >= 30}


def glossed_words(
    uses: Mapping[str, list[Context]], wordnet: Mapping[str, Noun], count: int, rng: random.Random
) -> Iterator[Known]:
    """Pseudo-words with one gloss for each sense, as in a user's own table."""
    for words in _conflate(uses, count, rng):
        listed = words[:-1] if len(words) > 2 and rng.random() < 0.2 else words
        senses = [(Sense("", wordnet[word].senses[0].definition), word) for word in listed]
        yield _pseudo_word(words, senses, uses, rng)


def webster_words(
    uses: Mapping[str, list[Context]], webster: Database, count: int, rng: random.Random
) -> Iterator[Known]:
    """Pseudo-words with a long list of senses, most of them unused; half lack a sense that is in use."""
    nouns = {word: noun for word in uses if (noun := find_noun(webster, word)) and len(noun.senses) <= 3}
    ambiguous = [noun.word for noun in list_nouns(webster, ambiguous=True)]
    for words in _conflate({word: uses[word] for word in nouns}, count, rng):
        lacking = rng.choice(words) if rng.random() < 0.5 else ""
        used = [(sense, word) for word in words if word != lacking for sense in nouns[word].senses]
        unused = [(sense, "") for word in rng.sample(ambiguous, 3) for sense in get_noun(webster, word).senses[1:]]
        places = [*(3 * i * rng.random() for i in range(len(used))), *(10 * rng.random() for _ in unused)]
        yield _pseudo_word(words, [(used + unused)[i] for i in np.argsort(places)], uses, rng)


def _conflate(uses: Mapping[str, list[Context]], count: int, rng: random.Random) -> Iterator[list[str]]:
    """A common word with one to three others, the commoner tending to come first."""
    for common in rng.sample([word for word in uses if len(uses[word]) >= 110], count):
        words = [common, *rng.sample([word for word in uses if word != common], rng.choice([1, 1, 2, 2, 3]))]
        yield sorted(words, key=lambda word: -len(uses[word]) * rng.random() ** 2)


def _pseudo_word(
    words: Sequence[str], senses: Sequence[tuple[Sense, str]], uses: Mapping[str, list[Context]], rng: random.Random
) -> Known:
    pattern = re.compile(rf"\b({'|'.join(words)})s?\b", re.IGNORECASE)

    def hide(text: str) -> str:
        return pattern.sub(PSEUDO, text)

    contexts = []
    for use in (use for word in words for use in uses[word]):
        left, right = hide(use.text[: use.start]), hide(use.text[use.end :])
        start, end = len(left), len(left + PSEUDO)
        contexts.append(Context("", use.word, left + PSEUDO + right, start, end, hide(use.before), hide(use.after)))
    rng.shuffle(contexts)
    is_right = np.array([[word == context.word for _, word in senses] for context in contexts])
    hidden = (replace(s, definition=hide(s.definition), examples=tuple(map(hide, s.examples))) for s, _ in senses)
    return Known(Noun(PSEUDO, tuple(hidden)), contexts, np.column_stack([is_right, ~is_right.any(axis=1)]))
