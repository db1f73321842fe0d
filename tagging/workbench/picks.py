"""Pinning and rejecting examples by their ids."""

from collections.abc import Sequence

from store.answers import save_answers
from store.database import Database
from store.errors import InputError
from store.picks import Pick, save_picks
from store.records import Answer, Noun, Verdict
from tagging.labels import PERSON, load_labels


def pick_examples(db: Database, noun: Noun, ids: Sequence[str], pick: Pick | None, annotator: str) -> None:
    """A pin also confirms the example's sense, or a later run could carry it to the top of another."""
    labels = {label.context.id: label for label in load_labels(db, noun)} if ids else {}
    confirmed = []
    for key in ids:
        if (label := labels.get(key)) is None:
            raise InputError(f'"{noun.word}" has no labelled context "{key}". `tag examples {noun.word}` shows ids.')
        if pick is Pick.PINNED:
            if label.sense is None or label.verdict is Verdict.UNCLEAR:
                raise InputError(
                    f'The context "{key}" has no sense to be an example of. '
                    f"Give it one with `tag review {noun.word} --context {key}`."
                )
            if label.origin != PERSON:
                confirmed.append(Answer(key, Verdict.SENSE, label.sense.id, annotator))
    with db.transaction():
        save_answers(db, noun.word, confirmed)
        save_picks(db, ids, pick)
