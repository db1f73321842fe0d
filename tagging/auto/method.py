"""Opening `auto` on a database."""

from collections.abc import Sequence
from dataclasses import dataclass

from store.contexts import load_documents
from store.database import Database
from store.records import Context, Noun
from tagging.auto.meanings import Meanings, load_outsiders
from tagging.auto.study import AutoStudy, Setting
from tagging.auto.weights import load_weights
from tagging.encoder.reader import Reader, open_reader


@dataclass(frozen=True)
class AutoMethod:
    db: Database
    reader: Reader
    width: int
    name = "auto"

    def study(self, noun: Noun, contexts: Sequence[Context]) -> AutoStudy:
        weights = load_weights(tuned=self.reader.encoder.is_tuned)
        outsiders = load_outsiders(self.db, noun)
        documents = load_documents(self.db, contexts) if outsiders else {}
        sources = {row: document.source for row, document in documents.items()}
        meanings = Meanings(self.reader, noun, outsiders, weights)
        return AutoStudy(Setting(self.reader, meanings, sources, self.width, weights), contexts)

    def fingerprint(self, noun: Noun) -> object:
        return self.reader.encoder.name, load_weights(tuned=self.reader.encoder.is_tuned), load_outsiders(self.db, noun)


def open_auto(db: Database, language: str, width: int) -> AutoMethod | None:
    reader = open_reader(db, language)
    return AutoMethod(db, reader, width) if reader else None
