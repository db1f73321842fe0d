"""Fit tagging/auto/weights.json on nouns that the encoder never saw: `python -m training.calibrate_auto`.

With SENSEMILL_BASE set to another base, it fits the weights that every base model as published gets.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import typer

from store.database import open_database
from store.records import Noun
from tagging.auto.meanings import Meanings, Outsider
from tagging.auto.opinion import Opinion
from tagging.auto.study import AutoStudy, Setting
from tagging.auto.weights import WEIGHTS, Weights, weigh
from tagging.encoder.reader import Reader, open_reader
from tagging.method import UNLABELLED, Indices
from tagging.questions import next_question
from tagging.settings import DEFAULT_THRESHOLD
from tagging.window import DEFAULT_WIDTH
from training.labelled import labelled_matches, read_articles, webster_lessons
from training.lessons import Lesson
from training.regression import Sample, fit_chance, fit_choice
from training.sittings import Sitting, make_sittings
from training.sources import ambiguous_nouns, webster_nouns

EVENNESS = 0.4
"""0 weighs every context alike, 1 every sense. A lexicographer needs the rare senses too."""
ANSWER_COUNTS = (3, 10, 25)

Matches = Sequence[tuple[Noun, Sequence[Outsider], np.ndarray]]


def main(
    data: Path = Path("../shared/data"),
    wordnet: Path = Path("/usr/share/wordnet"),
    work: Path = Path("training/work"),
) -> None:
    work.mkdir(exist_ok=True)
    webster, articles = webster_nouns(data, work), read_articles(data / "text" / "wikipedia-en.jsonl.gz")
    lessons = [*webster_lessons(webster, articles, "dev")]
    synsets = ambiguous_nouns([wordnet], work / "wordnet.db", data)
    matches = [*labelled_matches(webster, synsets, articles)]
    with open_database(work / "vectors.db", create=True) as db:
        reader = open_reader(db, "en")
        assert reader
        weights = calibrate(reader, lessons, matches, [*make_sittings(lessons, articles, synsets)])
    everything = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    everything["tuned" if reader.encoder.is_tuned else "published"] = weights
    WEIGHTS.write_text(json.dumps(everything, indent=2) + "\n", encoding="utf-8")


def calibrate(reader: Reader, lessons: Sequence[Lesson], matches: Matches, sittings: Sequence[Sitting]) -> Weights:
    """Each model reads what those before it give, and a study works each stage out only when it is asked for."""
    weights: dict[str, Mapping[str, float]] = {"alike": {"constant": 0}, "match": {"constant": 0}}
    weights["alike"] = fit_chance([_alike_sample(Meanings(reader, x.noun, (), weights), x) for x in lessons])
    outside = [(Meanings(reader, noun, outsiders, weights), truth) for noun, outsiders, truth in matches]
    weights["match"] = fit_chance([Sample(m.match_signals(), truth, np.ones(len(truth))) for m, truth in outside])

    def study_of(sitting: Sitting) -> AutoStudy:
        meanings = Meanings(reader, sitting.noun, sitting.outsiders, weights)
        return AutoStudy(Setting(reader, meanings, {}, DEFAULT_WIDTH, weights), sitting.contexts)

    studies = [(sitting, study_of(sitting)) for sitting in sittings]
    plain = [(sitting, study.opinion) for sitting, study in studies if not sitting.outsiders]
    weights["first"] = fit_choice([_choice_sample(s, opinion.first_signals) for s, opinion in plain])
    weights["second"] = fit_choice([_choice_sample(s, opinion.second_signals) for s, opinion in plain])
    weights["unlisted"] = fit_chance([Sample(o.unlisted_signals, s.is_right[:, -1], _row_weights(s)) for s, o in plain])
    weights["right"] = {"constant": 0}
    rounds = [(s, study, answers) for s, study in studies for answers in _reviews(s, study)]
    weights["right"] = fit_chance([_right_sample(*round_) for round_ in rounds])
    _report_stages(plain, weights)
    _report(rounds)
    return weights


def _alike_sample(meanings: Meanings, lesson: Lesson) -> Sample:
    """A row for each case, from its first right sense: is each other sense right too?"""
    is_right = np.array(
        [[sense.id in case.right for sense in lesson.noun.senses] for case in lesson.cases if case.right]
    )
    rows, firsts = np.nonzero(is_right)
    others = ~np.eye(is_right.shape[1], dtype=bool)[firsts] & is_right.any(axis=0)
    pairs = {
        name: np.broadcast_to(v, meanings.likeness.shape)[firsts][others] for name, v in meanings.pair_signals().items()
    }
    weights = np.broadcast_to(1 / is_right.sum(axis=0)[firsts, None] ** 0.5, others.shape)[others]
    return Sample(pairs, is_right[rows][others], weights)


def _row_weights(sitting: Sitting) -> np.ndarray:
    is_labelled = sitting.is_right.any(axis=1)
    return sitting.weight * is_labelled / is_labelled.sum()


def _choice_sample(sitting: Sitting, signals: dict) -> Sample:
    truth = sitting.is_right[:, :-1]
    sizes = truth @ truth.sum(axis=0) / np.maximum(truth.sum(axis=1), 1)
    weights = truth.any(axis=1) / np.maximum(sizes, 1) ** EVENNESS
    return Sample(signals, truth, weights / max(weights.sum(), 1e-9) * (_row_weights(sitting) @ truth.any(axis=1)))


def _reviews(sitting: Sitting, study: AutoStudy) -> Iterator[Indices]:
    """The answers at some points of a review, starting with none."""
    answers = np.full(len(sitting.contexts), UNLABELLED)
    yield answers.copy()
    is_labelled = sitting.is_right.any(axis=1)
    if sitting.weight == 1 and is_labelled.sum() > 2 * max(ANSWER_COUNTS):
        for count in range(1, max(ANSWER_COUNTS) + 1):
            beliefs = study.believe(answers)
            row = next_question(study.vectors, beliefs, answers, np.flatnonzero(is_labelled & (answers == UNLABELLED)))
            answers[row] = np.argmax(sitting.is_right[row] * (1 + beliefs.probabilities[row]))
            if count in ANSWER_COUNTS:
                yield answers.copy()


def _right_sample(sitting: Sitting, study: AutoStudy, answers: Indices) -> Sample:
    probabilities, signals = study.judge(answers)
    is_right = sitting.is_right[np.arange(len(answers)), probabilities[:, :-1].argmax(axis=1)]
    share = 0.4 if np.any(answers != UNLABELLED) else 1
    return Sample(signals, is_right, share * _row_weights(sitting) * (answers == UNLABELLED))


def _report_stages(plain: Sequence[tuple[Sitting, Opinion]], weights: Weights) -> None:
    """Accuracy on the contexts that have a listed sense, as one kind of signal after another is heard."""
    own = ("fit", "topic", "liveness", "prior", "overlap", "resemblance")
    stages = {"the encoder's fit": own[:1], "+ priors": own[:4], "+ overlap and resemblance": own}
    stages |= {"+ neighbours": [*weights["first"]], "+ discriminant and documents": [*weights["second"]]}
    for stage, names in stages.items():
        heard = [(s, {name: opinion.second_signals[name] for name in names}) for s, opinion in plain]
        fitted, figures = fit_choice([_choice_sample(*pair) for pair in heard]), defaultdict(list)
        for sitting, signals in heard:
            if (listed := sitting.is_right[:, :-1].any(axis=1)).any():
                figures[sitting.kind].append(
                    sitting.is_right[listed, weigh(signals, fitted).argmax(axis=1)[listed]].mean()
                )
        print(f"{stage:40} webster {np.mean(figures['webster']):.1%}, table {np.mean(figures['table']):.1%}")


def _report(rounds: Sequence[tuple[Sitting, AutoStudy, Indices]]) -> None:
    figures = defaultdict(list)
    for sitting, study, answers in rounds:
        beliefs = study.believe(answers)
        asked = sitting.is_right.any(axis=1) & (answers == UNLABELLED)
        right = sitting.is_right[np.arange(len(answers)), beliefs.labels]
        listed = ~sitting.is_right[:, -1]
        accepted = (beliefs.confidence >= DEFAULT_THRESHOLD) & (beliefs.labels < len(sitting.noun.senses))
        row = [values[asked].mean() for values in (right, listed, right & listed, accepted, right & accepted)]
        figures[f"{sitting.kind}, {np.sum(answers != UNLABELLED)} answers"].append(row)
    for name, rows in figures.items():
        right, listed, listed_right, accepted, accepted_right = np.mean(rows, axis=0)
        print(
            f"{name:40} right {right:.1%}, of listed {listed_right / listed:.1%}; "
            f"accepted {accepted:.1%}, of which right {accepted_right / max(accepted, 1e-9):.1%}"
        )


if __name__ == "__main__":
    typer.run(main)
