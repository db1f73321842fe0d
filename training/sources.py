"""The training data, read from the folder of real data and from Debian's WordNet."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path

from dictionaries.loading import read_dictionaries, save_dictionaries
from dictionaries.reading import Skipped
from store.database import open_database
from store.nouns import get_noun, list_nouns
from store.records import Noun


def ambiguous_nouns(paths: Iterable[Path], database: Path, data: Path) -> dict[str, Noun]:
    """A dictionary's nouns of two senses or more, as the tagger will see them, less those that the scorer tests."""
    tested = set(json.loads(gzip.decompress((data / "gold" / "lexical-sample.json.gz").read_bytes())))
    with open_database(database, create=True) as db:
        if not next(list_nouns(db), None):
            save_dictionaries(db, read_dictionaries(paths, Skipped()))
        return {
            noun.word: get_noun(db, noun.word) for noun in list_nouns(db, ambiguous=True) if noun.word not in tested
        }


def webster_nouns(data: Path, work: Path) -> dict[str, Noun]:
    return ambiguous_nouns(sorted((data / "webster" / "pg660-670").iterdir()), work / "webster.db", data)
