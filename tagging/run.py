"""Labelling the stored contexts of words, and only of those words for which something has changed."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.metadata import version

from store.answers import load_answers
from store.contexts import load_contexts
from store.database import Database
from store.nouns import get_noun
from store.predictions import Run, load_predictions, load_run, save_predictions
from store.records import Context, Noun, Prediction
from store.spaces import discard_spaces
from tagging.method import Beliefs, Method, answer_columns
from tagging.papers.method import PapersMethod
from tagging.papers.space import Space, open_space
from tagging.settings import MethodName, Settings
from tagging.words import harvested_words

_version = cache(partial(version, "sensemill"))


@dataclass(frozen=True)
class Outcome:
    """What a run left for one word."""

    word: str
    contexts: int
    accepted: int
    """Contexts with an accepted sense."""
    unlisted: int
    """Contexts that no listed sense fits."""
    changed: bool
    """False when the stored labels were up to date."""


def open_method(
    db: Database, settings: Settings, language: str, space_of: Callable[[str], Space] | None = None
) -> Method:
    """The method that `settings` name, for any words of `language`. `space_of` replaces the stored spaces."""
    if settings.method is MethodName.AUTO:
        # Imported here, so that the papers' methods do not wait for ONNX Runtime.
        from tagging.auto.method import open_auto

        if auto := open_auto(db, language, settings.window):
            return auto
        settings = replace(settings, method=MethodName.DFA)
    return PapersMethod(settings, space_of or cache(partial(open_space, db)))


def to_predictions(
    noun: Noun, contexts: Sequence[Context], beliefs: Beliefs, method: str, threshold: float
) -> list[Prediction]:
    """Each context's likeliest column as a label. A sense is never accepted for part of a name."""
    senses = [*(sense.id for sense in noun.senses), None]
    predictions = []
    for context, column, chance in zip(contexts, beliefs.labels.tolist(), beliefs.confidence.tolist(), strict=True):
        sense, confidence = senses[column], round(chance, 4)
        accepted = confidence >= threshold and not (context.is_name and sense is not None)
        predictions.append(Prediction(context.id, sense, confidence, accepted, method))
    return predictions


def tag_words(db: Database, words: Iterable[str], settings: Settings, *, refit: bool = False) -> list[Outcome]:
    """Label and store every context of `words`, or of all words if none is given."""
    return [*tag_each(db, harvested_words(db, words), settings, refit=refit)]


def tag_each(db: Database, words: Iterable[str], settings: Settings, *, refit: bool = False) -> Iterator[Outcome]:
    """Label harvested words one by one. Each is stored as it is done, so an interrupted run resumes."""
    method_for = cache(partial(open_method, db, settings))
    discard_spaces(db, only_outgrown=not refit)
    for word in words:
        outcome = None
        while outcome is None:
            noun = get_noun(db, word)
            outcome = _tag_word(db, noun, method_for(noun.language), settings)
        yield outcome


def _tag_word(db: Database, noun: Noun, method: Method, settings: Settings) -> Outcome | None:
    """None if someone changed the word's senses meanwhile, since the labels would then stand under the wrong ones."""
    word, contexts = noun.word, load_contexts(db, noun.word)
    answers = answer_columns(noun, contexts, load_answers(db, word))
    evidence = (_version(), method.fingerprint(noun), noun, [(c.id, c.is_name) for c in contexts], answers.tolist())
    run = Run(settings.to_json(), hashlib.blake2b(repr(evidence).encode(), digest_size=16).hexdigest())
    changed = run != load_run(db, word)
    if changed:
        beliefs = method.study(noun, contexts).believe(answers)
        predictions = to_predictions(noun, contexts, beliefs, method.name, settings.threshold)
        with db.transaction():
            if get_noun(db, word) != noun:
                return None
            save_predictions(db, word, predictions, run)
    else:
        predictions = [*load_predictions(db, word).values()]
    accepted = sum(p.accepted and p.sense is not None for p in predictions)
    return Outcome(word, len(contexts), accepted, sum(p.sense is None for p in predictions), changed)
