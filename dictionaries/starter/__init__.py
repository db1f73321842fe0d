"""The starter data: twenty ambiguous nouns, their French and Spanish, and unlabelled sentences.

All of it is model-written. It shows the pipeline at work and says nothing of accuracy on real text.
"""

import csv
from collections import defaultdict
from pathlib import Path

from dictionaries.loading import read_dictionaries, save_dictionaries
from dictionaries.reading import Skipped
from store.database import Database
from store.translations import Translation, save_translations

NAME = "starter"
FOLDER = Path(__file__).parent


def load_starter_dictionary(db: Database) -> None:
    """Store the senses and their translations."""
    translations: defaultdict[tuple[str, str], dict[str, list[Translation]]] = defaultdict(dict)
    with (FOLDER / "translations.tsv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            translation = Translation(row["lemma"], row["gender"], row["plural"])
            translations[row["word"], row["language"]][row["sense"]] = [translation]
    with db.transaction():
        save_dictionaries(db, read_dictionaries([FOLDER / "senses.tsv"], Skipped(), NAME))
        for (word, language), senses in translations.items():
            save_translations(db, word, language, NAME, senses)


def starter_sentences() -> list[str]:
    """In alphabetical order, which gives no hint of their senses."""
    return (FOLDER / "corpus.txt").read_text(encoding="utf-8").splitlines()
