"""Which words a command works on."""

from collections.abc import Iterable

from store.contexts import count_contexts
from store.database import Database
from store.errors import MissingStageError
from store.nouns import get_noun


def harvested_words(db: Database, words: Iterable[str] = ()) -> list[str]:
    """The stored forms of `words`, each of which must have contexts; without any, all words that have."""
    counts = count_contexts(db)
    chosen = [*dict.fromkeys(get_noun(db, word).word for word in words)]
    for word in chosen:
        if word not in counts:
            raise MissingStageError(
                f'"{word}" has no contexts yet. Gather some with `harvest web` or `harvest corpus`.'
            )
    if not counts:
        raise MissingStageError("No word has contexts yet. Gather some with `harvest web` or `harvest corpus`.")
    return chosen or [*counts]
