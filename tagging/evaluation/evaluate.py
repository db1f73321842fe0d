"""Measuring methods against people's labels, which the method is never shown for the document that it is tested on."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from harvest.located import Located
from harvest.terminal import progress
from store.answers import Manner, answered_documents, load_answers, load_history
from store.contexts import load_contexts
from store.database import Database
from store.errors import InputError, MissingStageError
from store.nouns import get_noun
from store.records import Context, Noun
from store.spaces import count_in_language
from tagging.evaluation.folds import FOLDS, document_folds
from tagging.evaluation.gold import read_gold
from tagging.evaluation.metrics import Figures, Trial, measure
from tagging.method import UNLABELLED, Indices, Method, answer_columns
from tagging.papers.lesk import sense_priors
from tagging.papers.space import Space, fit_space, open_space, passage_terms, stored_terms
from tagging.run import open_method, to_predictions
from tagging.settings import MethodName, last_settings
from tagging.words import harvested_words

BASELINE = "commonest"


@dataclass(frozen=True)
class Exam:
    """One word's contexts, what is true of some, and the rounds in which that is asked."""

    noun: Noun
    contexts: Sequence[Context]
    truth: Indices
    rounds: Sequence[tuple[Indices, Indices]]
    """The answers that are shown, and the rows that are then asked."""


@dataclass(frozen=True)
class Evaluation:
    contexts: dict[str, int]
    """How many were asked, by word."""
    methods: dict[str, Figures]


def evaluate_answers(db: Database, words: Sequence[str], names: Sequence[MethodName], folds: int = FOLDS) -> Evaluation:
    """Cross-validate on people's answers."""
    chosen = harvested_words(db, words)
    exams = (exam for word in progress(chosen, "Evaluating") if (exam := _cross_validation(db, word, folds)))
    evaluation = _sit(db, exams, names, partial(open_space, db))
    if not evaluation.contexts:
        raise MissingStageError(
            f"There are no answers to measure against. Give some with `tag review {chosen[0]}`, or use --gold FILE."
        )
    return evaluation


def evaluate_gold(db: Database, words: Sequence[str], names: Sequence[MethodName], paths: Sequence[Path]) -> Evaluation:
    """Label the contexts of gold files as though they had been harvested."""
    gold = read_gold(db, paths)
    chosen = [*dict.fromkeys(get_noun(db, word).word for word in words)] or [*gold]
    if missing := [word for word in chosen if word not in gold]:
        raise InputError(f'{paths[0]} has no labelled record of "{missing[0]}". Leave that word out.')
    exams = [_gold_exam(db, word, gold[word]) for word in chosen]
    return _sit(db, progress(exams, "Evaluating"), names, partial(_space_after_harvest, db, exams))


def _space_after_harvest(db: Database, exams: Sequence[Exam], language: str) -> Space:
    """The stored space, or one that has read the gold contexts too if they would have doubled the stored ones."""
    sizes = count_in_language(db, language)
    new = [(e.noun, e.contexts[sizes.get(e.noun.word, 0) :]) for e in exams if e.noun.language == language]
    if sum(len(contexts) for _, contexts in new) < sum(sizes.values()):
        return open_space(db, language)
    return fit_space(stored_terms(db, language) + [terms for pair in new for terms in passage_terms(*pair)])


def _cross_validation(db: Database, word: str, count: int) -> Exam | None:
    standing, history = load_answers(db, word), load_history(db, word)
    if not standing:
        return None
    noun, contexts = get_noun(db, word), load_contexts(db, word)
    answers = answer_columns(noun, contexts, standing)
    answered = np.flatnonzero(answers != UNLABELLED)
    folds = np.full(len(contexts), -1)
    folds[answered] = document_folds([contexts[row] for row in answered], count)
    # An answer given to a whole group teaches, but nobody need have read the line, so it is no test.
    read = {key for key, log in history.items() if any(e.manner is not Manner.GROUP and not e.undone for e in log)}
    is_read = np.array([context.id in read for context in contexts])
    rounds = [
        (np.where(folds == fold, UNLABELLED, answers), asked)
        for fold in range(count)
        if len(asked := np.flatnonzero((folds == fold) & is_read))
    ]
    return Exam(noun, contexts, answers, rounds) if rounds else None


def _gold_exam(db: Database, word: str, records: Sequence[Located]) -> Exam:
    """A gold line that is also stored is the same context, and what people said of its document is hidden."""
    noun, contexts = get_noun(db, word), load_contexts(db, word)
    answers = load_answers(db, word)
    stored = {(context.text, context.start): row for row, context in enumerate(contexts)}
    documents = {key: document for document, key in answered_documents(db, word).items()}
    shown = answer_columns(noun, contexts, answers).tolist()
    columns: dict[str | None, int] = {sense.id: column for column, sense in enumerate(noun.senses)}
    truth: dict[int, int] = {}
    hidden = set()
    for record in records:
        context = record.item.context
        document = documents.setdefault(record.item.key, -zlib.crc32(record.item.key.encode()) - 1)
        row = stored.pop((context.text, context.start), len(contexts))
        if row == len(contexts):
            contexts.append(replace(context, word=word, document=document))
            shown.append(UNLABELLED)
        truth[row] = columns.get(record.sense, len(columns))
        hidden |= {document, contexts[row].document}
    sentences = {record.item.context.text for record in records}
    is_hidden = [context.document in hidden or context.text in sentences for context in contexts]
    truths = np.array([truth.get(row, UNLABELLED) for row in range(len(contexts))])
    return Exam(noun, contexts, truths, [(np.where(is_hidden, UNLABELLED, shown), np.array([*truth]))])


def _sit(
    db: Database, exams: Iterable[Exam], names: Sequence[MethodName], space_of: Callable[[str], Space]
) -> Evaluation:
    method_for = cache(partial(open_method, db, space_of=cache(space_of)))
    trials: defaultdict[str, list[Trial]] = defaultdict(list)
    sizes = {}
    for exam in exams:
        sizes[exam.noun.word] = sum(len(asked) for _, asked in exam.rounds)
        trials[BASELINE] += _commonest(exam)
        settings = last_settings(db, exam.noun.word)
        # By the method's own name, so that `auto` without its model is not passed off as more than it is.
        methods = {
            method.name: method
            for name in names
            for method in [method_for(replace(settings, method=name), exam.noun.language)]
        }
        for name, method in methods.items():
            trials[name] += _labelled(exam, method, settings.threshold)
    return Evaluation(sizes, {name: measure(own) for name, own in trials.items()})


def _commonest(exam: Exam) -> Iterator[Trial]:
    """The sense that most of the shown answers have; without any, the dictionary's likeliest."""
    priors = np.append(sense_priors(exam.noun), 0) / 2
    for shown, asked in exam.rounds:
        column = int(np.argmax(np.bincount(shown[shown != UNLABELLED], minlength=len(priors)) + priors))
        yield from (_trial(exam, row, _sense_id(exam.noun, column), accepted=False) for row in asked)


def _labelled(exam: Exam, method: Method, threshold: float) -> Iterator[Trial]:
    study = method.study(exam.noun, exam.contexts)
    for shown, asked in exam.rounds:
        predictions = to_predictions(exam.noun, exam.contexts, study.believe(shown), method.name, threshold)
        yield from (_trial(exam, row, predictions[row].sense, accepted=predictions[row].accepted) for row in asked)


def _trial(exam: Exam, row: int, guess: str | None, *, accepted: bool) -> Trial:
    return Trial(exam.noun.word, exam.contexts[row].document, _sense_id(exam.noun, exam.truth[row]), guess, accepted)


def _sense_id(noun: Noun, column: int) -> str | None:
    return noun.senses[column].id if column < len(noun.senses) else None
