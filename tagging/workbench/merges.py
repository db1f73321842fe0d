"""Pairs of senses that the evidence cannot tell apart: not the method, nor people, nor their own wording."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from store.answers import Entry, Manner, latest_entries, load_answers, load_history
from store.contexts import load_contexts
from store.database import Database
from store.nouns import get_noun
from store.records import Noun, Sense
from tagging.method import UNLABELLED, Matrix, answer_columns
from tagging.papers.calibration import find_twins
from tagging.papers.lesk import signatures
from tagging.run import open_method
from tagging.settings import last_settings
from tagging.words import harvested_words

FEWEST_LINES = 3
PAIR_HOLDS = 0.75
"""How much of a line's probability two senses must hold. With less, the method is just ignorant of the line."""
CLOSE = 4.0
"""A line is torn between two senses when neither is this many times as likely as the other."""
TORN_SHARE, DISPUTED_SHARE = 0.5, 0.25

Reason = tuple[int, int, str]
"""Two senses by their places in the entry, the earlier first, and what speaks for merging them."""


@dataclass(frozen=True, slots=True)
class Merge:
    senses: tuple[Sense, Sense]
    reasons: Sequence[str]


def suggest_merges(db: Database, word: str) -> list[Merge]:
    """Those with the most reasons first."""
    (word,) = harvested_words(db, [word])
    noun, contexts = get_noun(db, word), load_contexts(db, word)
    answers = answer_columns(noun, contexts, load_answers(db, word))
    beliefs = open_method(db, last_settings(db, word), noun.language).study(noun, contexts).believe(answers)
    is_open = (answers == UNLABELLED) & ~np.array([context.is_name for context in contexts])
    found = (*_disputed(noun, load_history(db, word)), *_worded_alike(noun), *torn(beliefs.probabilities[is_open]))
    reasons = defaultdict(list)
    for first, second, reason in found:
        reasons[first, second].append(reason)
    merges = [Merge((noun.senses[first], noun.senses[second]), why) for (first, second), why in reasons.items()]
    return sorted(merges, key=lambda merge: -len(merge.reasons))


def torn(probabilities: Matrix) -> Iterator[Reason]:
    """Pairs of which one sense hardly has a line that the other does not contest."""
    best = probabilities.argmax(axis=1)
    for first, second in combinations(range(probabilities.shape[1] - 1), 2):
        low, high = np.sort(probabilities[:, [first, second]], axis=1).T
        is_torn = (low + high >= PAIR_HOLDS) & (high < CLOSE * low)
        lines = min(int(np.sum(is_torn | (best == column))) for column in (first, second))
        if is_torn.sum() >= max(FEWEST_LINES, TORN_SHARE * lines):
            yield first, second, f"{is_torn.sum():,} lines are torn between them, of {lines:,} that the rarer may have"


def _worded_alike(noun: Noun) -> Iterator[Reason]:
    twins = find_twins(signatures(noun))
    for first, second in np.argwhere(np.triu(twins, 1)).tolist():
        yield first, second, "they are worded nearly alike"


def _disputed(noun: Noun, history: Mapping[str, Sequence[Entry]]) -> Iterator[Reason]:
    places: dict[str | None, int] = {sense.id: place for place, sense in enumerate(noun.senses)}
    judged: Counter[int] = Counter()
    disputes: Counter[tuple[int, int]] = Counter()
    for entries in history.values():
        latest = latest_entries(entry for entry in entries if entry.manner is Manner.SINGLE).values()
        if len(latest) > 1:
            given = sorted({places[entry.answer.sense] for entry in latest if entry.answer.sense})
            judged.update(given)
            disputes.update(combinations(given, 2))
    for (first, second), count in disputes.most_common():
        if count >= max(2, DISPUTED_SHARE * min(judged[first], judged[second])):
            yield first, second, f"people chose differently between them on {count:,} lines"
