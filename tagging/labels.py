"""The one place where people's answers and a method's predictions join into the label that stands."""

from collections.abc import Mapping
from dataclasses import dataclass

from store.answers import load_answers
from store.contexts import load_contexts
from store.database import Database
from store.predictions import load_predictions
from store.records import Answer, Context, Noun, Phrase, Prediction, Sense, Verdict
from tagging.phrases import Phrases

PERSON = "person"


@dataclass(frozen=True, slots=True)
class Label:
    context: Context
    sense: Sense | None
    """The best guess even when not accepted. None means that no listed sense fits."""
    confidence: float
    accepted: bool
    """Fit for a default export."""
    origin: str
    """PERSON, or the name of a method."""
    verdict: Verdict | None = None
    """What people said, if anything."""
    phrase: Phrase | None = None
    """The dictionary's phrase that the noun is part of, unless a person gave the label."""


def join_label(
    context: Context,
    senses: Mapping[str, Sense],
    answer: Answer | None,
    prediction: Prediction | None,
    phrase: Phrase | None = None,
) -> Label | None:
    """The label that stands for `context`, or None while nothing has labelled it with one of `senses`."""
    if answer and answer.verdict is not Verdict.UNCLEAR and (answer.sense is None or answer.sense in senses):
        # A person who gives a sense to a context that was taken for a name or a phrase overrules that.
        accepted = answer.verdict in (Verdict.SENSE, Verdict.NONE)
        return Label(context, senses.get(answer.sense or ""), 1.0, accepted, PERSON, answer.verdict)
    if prediction and (prediction.sense is None or prediction.sense in senses):
        # No method may vouch for a line that a person read and could not place.
        accepted = prediction.accepted and not context.is_name and phrase is None and answer is None
        sense = senses.get(prediction.sense or "")
        verdict = answer.verdict if answer else None
        return Label(context, sense, prediction.confidence, accepted, prediction.method, verdict, phrase)
    return None


def load_labels(db: Database, noun: Noun) -> list[Label]:
    """The labels of those contexts of `noun` that have one, by context id."""
    senses = {sense.id: sense for sense in noun.senses}
    answers, predictions = load_answers(db, noun.word), load_predictions(db, noun.word)
    phrases = Phrases(noun)
    labels = (
        join_label(context, senses, answers.get(context.id), predictions.get(context.id), phrases.find(context))
        for context in load_contexts(db, noun.word)
    )
    return [label for label in labels if label]
