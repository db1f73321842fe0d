"""The figures by which labels are judged against people's."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean

Z = 1.96


@dataclass(frozen=True, slots=True)
class Trial:
    """One label beside the truth. None means that no listed sense fits."""

    word: str
    document: int
    truth: str | None
    guess: str | None
    accepted: bool

    @property
    def is_right(self) -> bool:
        return self.guess == self.truth


@dataclass(frozen=True, slots=True)
class Confusion:
    word: str
    truth: str | None
    guess: str | None
    count: int


@dataclass(frozen=True)
class Figures:
    accuracy: float
    interval: tuple[float, float]
    """Of the accuracy, at 95%."""
    macro_f1: float
    """The mean over words of the mean F1 of the senses that occur."""
    accepted: float
    """The share of contexts with an accepted sense."""
    precision: float | None
    """The share of those that are right."""
    by_word: dict[str, float]
    confusions: list[Confusion]
    """Commonest first."""


def measure(trials: Sequence[Trial]) -> Figures:
    words = defaultdict(list)
    for trial in trials:
        words[trial.word].append(trial)
    accepted = [trial.is_right for trial in trials if trial.accepted and trial.guess is not None]
    errors = Counter((trial.word, trial.truth, trial.guess) for trial in trials if not trial.is_right)
    return Figures(
        accuracy=fmean(trial.is_right for trial in trials),
        interval=share_interval([(trial.document, trial.is_right) for trial in trials]),
        macro_f1=fmean(map(_macro_f1, words.values())),
        accepted=len(accepted) / len(trials),
        precision=fmean(accepted) if accepted else None,
        by_word={word: fmean(trial.is_right for trial in own) for word, own in words.items()},
        confusions=[Confusion(*error, count) for error, count in errors.most_common()],
    )


def _macro_f1(trials: Sequence[Trial]) -> float:
    truths, guesses = Counter(trial.truth for trial in trials), Counter(trial.guess for trial in trials)
    right = Counter(trial.truth for trial in trials if trial.is_right)
    return fmean(2 * right[sense] / (truths[sense] + guesses[sense]) for sense in truths)


def share_interval(cases: Sequence[tuple[int, bool]]) -> tuple[float, float]:
    """At 95%, for the share of true cases, each given with its document.

    It is Wilson's interval, widened by the design effect: one document's cases tend to be alike.
    """
    share = fmean(is_true for _, is_true in cases)
    surplus: defaultdict[int, float] = defaultdict(float)
    for document, is_true in cases:
        surplus[document] += is_true - share
    if 0 < share < 1 and len(surplus) > 1:
        n = len(cases) / max(1, sum(value**2 for value in surplus.values()) / (len(cases) * share * (1 - share)))
    else:  # the effect cannot be estimated, so each document counts once
        n = len(surplus)
    centre, reach = share + Z**2 / (2 * n), Z * sqrt(share * (1 - share) / n + Z**2 / (4 * n**2))
    return max(0, (centre - reach) / (1 + Z**2 / n)), min(1, (centre + reach) / (1 + Z**2 / n))
