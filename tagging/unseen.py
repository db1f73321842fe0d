"""Labelling batch after batch of new contexts, with what was learnt of each noun kept in between."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial

from store.answers import load_answers
from store.contexts import load_contexts
from store.database import Database
from store.records import Context, Noun
from tagging.labels import Label, join_label
from tagging.method import Indices, Study, answer_columns
from tagging.phrases import Phrases
from tagging.run import open_method, to_predictions
from tagging.settings import last_settings

KEPT_NOUNS = 128
"""Whose studies stay in memory."""


class Tagger:
    """Only stored contexts teach, so no context's label depends on those that came with it."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self.method_for = cache(partial(open_method, db))
        self._taught = lru_cache(KEPT_NOUNS)(self._teach)

    def label(self, noun: Noun, contexts: Sequence[Context]) -> list[Label]:
        settings, (study, columns) = last_settings(self._db, noun.word), self._taught(noun)
        name = self.method_for(settings, noun.language).name
        predictions = to_predictions(noun, contexts, study.believe(columns, contexts), name, settings.threshold)
        senses, answers, phrases = {s.id: s for s in noun.senses}, load_answers(self._db, noun.word), Phrases(noun)
        labels = (
            join_label(context, senses, answers.get(context.id), prediction, phrases.find(context))
            for context, prediction in zip(contexts, predictions, strict=True)
        )
        return [label for label in labels if label]

    def _teach(self, noun: Noun) -> tuple[Study, Indices]:
        pool = teachers(self._db, noun.word)
        study = self.method_for(last_settings(self._db, noun.word), noun.language).study(noun, pool)
        return study, answer_columns(noun, pool, load_answers(self._db, noun.word))


def teachers(db: Database, word: str) -> list[Context]:
    """The stored contexts of `word`. A study needs one at least, so without any it is the bare word."""
    return load_contexts(db, word) or [Context("", word, word, 0, len(word))]
