"""A database of the starter data, kept apart from the user's own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from dictionaries.starter import NAME, load_starter_dictionary, starter_sentences
from harvest.occurrences import NounFinder
from store.contexts import Sourced, save_sourced
from store.database import Database, open_database
from store.errors import InputError, UnknownWordError
from store.nouns import list_nouns
from store.records import Document, word_key
from store.status import read_status

DOCUMENT = Document("sensemill starter corpus", "Model-written sentences", licence="MIT")


@contextmanager
def open_starter(beside: Path) -> Iterator[Database]:
    """Open starter.db in the folder of the user's database, filling it on first use."""
    with open_database(beside.with_name(f"{NAME}.db"), create=True) as db:
        with db.transaction():
            names = [dictionary.name for dictionary in read_status(db).dictionaries]
            if not names:
                _fill(db)
            elif NAME not in names:
                raise InputError(f"{db.path} holds your own data. Rename it, or use --starter in another folder.")
        yield db


def starter_words(db: Database, words: Sequence[str]) -> list[str]:
    """`words`, which must be among the starter's; by default all of those."""
    known = [noun.word for noun in list_nouns(db) if noun.dictionary == NAME]
    for word in words:
        if word_key(word) not in known:
            raise UnknownWordError(f'The starter data has no noun "{word}". It has {", ".join(known)}.')
    return [*words] or known


def _fill(db: Database) -> None:
    load_starter_dictionary(db)
    finder = NounFinder(list_nouns(db))
    # The sentences have nothing to do with each other, so each is a document of its own.
    items = [
        Sourced(f"{NAME}:{number}", DOCUMENT, found.context)
        for number, sentence in enumerate(starter_sentences(), 1)
        for found in finder.find(sentence)
    ]
    save_sourced(db, items)
