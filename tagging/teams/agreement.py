"""How far annotators agree on a word: Cohen's kappa for each pair, and Krippendorff's alpha for all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from store.answers import Entry, Manner, is_disputed, latest_entries
from store.records import Verdict

Judgements = Mapping[str, Mapping[str, tuple[Verdict, str | None]]]
"""By context, then by annotator."""


@dataclass(frozen=True, slots=True)
class Pair:
    annotators: tuple[str, str]
    lines: int
    observed: float
    kappa: float | None
    """None where both gave one and the same answer throughout, so that chance explains everything."""


@dataclass(frozen=True, slots=True)
class Agreement:
    word: str
    lines: int
    """Those that two people or more answered."""
    alpha: float | None
    disputed: int
    """Lines that still wait for a ruling."""
    pairs: Sequence[Pair]


def measure_agreement(word: str, history: Mapping[str, Sequence[Entry]]) -> Agreement:
    """Only independent answers count: no rulings, no answers to whole groups, and no "unclear"."""
    judgements = {}
    for context, entries in history.items():
        latest = latest_entries(entry for entry in entries if entry.manner is Manner.SINGLE).values()
        answers = [entry.answer for entry in latest if entry.answer.verdict is not Verdict.UNCLEAR]
        if len(answers) > 1:
            judgements[context] = {answer.annotator: (answer.verdict, answer.sense) for answer in answers}
    pairs = []
    for a, b in combinations(sorted({name for given in judgements.values() for name in given}), 2):
        both = {key: {a: given[a], b: given[b]} for key, given in judgements.items() if a in given and b in given}
        if both:
            observed = sum(given[a] == given[b] for given in both.values()) / len(both)
            pairs.append(Pair((a, b), len(both), observed, _coefficient(both, "kappa")))
    disputed = sum(map(is_disputed, history.values()))
    return Agreement(word, len(judgements), _coefficient(judgements, "alpha"), disputed, pairs)


def _coefficient(judgements: Judgements, name: str) -> float | None:
    data = [(annotator, key, label) for key, given in judgements.items() for annotator, label in given.items()]
    if len({label for *_, label in data}) < 2:
        return None
    from nltk.metrics.agreement import AnnotationTask  # slow to import, and most words have no second opinion

    return float(getattr(AnnotationTask(data), name)())
