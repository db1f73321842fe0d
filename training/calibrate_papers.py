"""Fit tagging/papers/calibration.json, and print how well it does on nouns that it was not fitted on.

python -m training.calibrate_papers
"""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import typer
from sklearn.linear_model import LogisticRegression

from dictionaries.loading import read_dictionaries
from dictionaries.reading import Skipped
from store.database import open_database
from tagging.method import UNLABELLED, Indices, Matrix
from tagging.papers.calibration import COEFFICIENTS, Signs, calibrate, list_predictors
from tagging.papers.lesk import signatures
from tagging.papers.method import CHAINS, PapersStudy
from tagging.papers.space import Space, definition_terms, fit_space, passage_terms
from tagging.settings import DEFAULT_THRESHOLD, MethodName, Settings
from tagging.terms import Terms
from training import calibration_nouns as nouns
from training.calibration_nouns import Known
from training.labelled import read_articles, webster_lessons
from training.sources import webster_nouns

FOLDS = 4


@dataclass(frozen=True)
class Lexicon:
    name: str
    words: Sequence[Known]
    space: Space
    weight: float
    """Of each of its words."""


@dataclass(frozen=True)
class Sitting:
    """One word labelled once, and the rows that were not answered."""

    name: str
    fold: int
    weight: float
    signs: Signs
    is_right: np.ndarray
    rows: Indices


def build_lexicons(data: Path, wordnet_folder: Path, work: Path) -> list[Lexicon]:
    rng = random.Random(0)
    # Pseudo-words are made of unambiguous nouns, which `ambiguous_nouns` leaves out.
    wordnet = {noun.word: noun for part in read_dictionaries([wordnet_folder], Skipped()) for noun in part.nouns}
    ambiguous, articles = webster_nouns(data, work), read_articles(data / "text" / "wikipedia-en.jsonl.gz")
    dev, train = ([*webster_lessons(ambiguous, articles, split)] for split in ("dev", "train"))
    uses = nouns.plain_uses(articles.values(), wordnet)
    with open_database(work / "webster.db") as webster:
        definitions = definition_terms(webster, "en")
        return [
            _lexicon("glosses", [*nouns.glossed_words(uses, wordnet, 40, rng)]),
            _lexicon("semcor", [*nouns.semcor_nouns(data / "semcor" / "semcor.jsonl.gz", wordnet, 60, rng)]),
            _lexicon("long lists", [*nouns.webster_words(uses, webster, 40, rng)], definitions),
            _lexicon("webster", [*nouns.labelled_nouns(dev, 80)], definitions, weight=4),
            _lexicon("webster, small", [*nouns.labelled_nouns(train, 200)], definitions, weight=2),
        ]


def _lexicon(name: str, words: Sequence[Known], definitions: Sequence[Terms] = (), weight: float = 1) -> Lexicon:
    texts = [terms for word in words for terms in passage_terms(word.noun, word.contexts)]
    texts += definitions or [terms for word in words for terms in signatures(word.noun)]
    return Lexicon(name, words, fit_space(texts), weight / len(words))


def sit(lexicons: Sequence[Lexicon], method: MethodName) -> Iterator[Sitting]:
    """Each word without answers; then with a few, and with many, drawn at random."""
    rng = np.random.default_rng(0)
    for lexicon in lexicons:
        for number, word in enumerate(lexicon.words):
            study = PapersStudy(word.noun, word.contexts, lexicon.space, Settings(method))
            size = len(word.contexts)
            for level, count in (("no", 0), ("few", int(rng.integers(1, 21))), ("many", size * 2 // 3)):
                shown, rows = np.split(rng.permutation(size), [min(count, size * 2 // 3)])
                answers = np.full(size, UNLABELLED)
                answers[shown] = word.is_right[shown].argmax(axis=1)
                name, weight = f"{lexicon.name}, {level} answers", lexicon.weight * (1 if count else 3)
                yield Sitting(name, number % FOLDS, weight, study.weigh(answers), word.is_right, rows[:150])


def fit(sittings: Sequence[Sitting]) -> dict[str, dict[str, float]]:
    predictors = [list_predictors(sitting.signs) for sitting in sittings]
    values = np.vstack([np.column_stack([*p.values()])[s.rows] for p, s in zip(predictors, sittings, strict=True)])
    weights = np.concatenate([np.full(len(s.rows), s.weight / len(s.rows)) for s in sittings])
    unlisted = np.concatenate([s.is_right[s.rows, -1] for s in sittings])
    right = np.concatenate([s.is_right[s.rows, s.signs.probabilities[s.rows, :-1].argmax(axis=1)] for s in sittings])

    def regress(values: Matrix, outcomes: Matrix, weights: Matrix) -> dict[str, float]:
        model = LogisticRegression(C=1000, fit_intercept=False, solver="newton-cholesky").fit(values, outcomes, weights)
        return dict(zip(predictors[0], model.coef_[0].round(3).tolist(), strict=True))

    return {
        "right": regress(values[~unlisted], right[~unlisted], weights[~unlisted]),
        "unlisted": regress(values, unlisted, weights),
    }


def report(sittings: Sequence[Sitting]) -> Iterator[str]:
    coefficients = [fit([s for s in sittings if s.fold != fold]) for fold in range(FOLDS)]
    for name in dict.fromkeys(sitting.name for sitting in sittings):
        columns = []
        for sitting in (sitting for sitting in sittings if sitting.name == name):
            beliefs, rows = calibrate(sitting.signs, coefficients[sitting.fold]), sitting.rows
            labels = beliefs.labels[rows]
            columns.append(
                [sitting.is_right[rows, labels], beliefs.confidence[rows], labels == len(sitting.signs.twins)]
            )
        right, confidence, is_none = np.hstack(columns)
        accepted = (confidence >= DEFAULT_THRESHOLD) & (is_none == 0)
        yield (
            f"{name:28} right {right.mean():.1%}  confidence {confidence.mean():.1%}  none {is_none.mean():5.1%}  "
            f"accepted {accepted.mean():5.1%}, of which right {right[accepted].sum() / max(accepted.sum(), 1):.1%}"
        )


def main(
    data: Path = Path("../shared/data"),
    wordnet: Path = Path("/usr/share/wordnet"),
    work: Path = Path("training/work"),
) -> None:
    work.mkdir(exist_ok=True)
    lexicons = build_lexicons(data, wordnet, work)
    coefficients = {}
    for method in CHAINS:
        sittings = [*sit(lexicons, method)]
        print(method, *report(sittings), sep="\n  ")
        coefficients[method] = fit(sittings)
    COEFFICIENTS.write_text(json.dumps(coefficients, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
