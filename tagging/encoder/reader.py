"""The encoder as the rest of the program uses it: vectors of contexts and senses, each worked out once."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from harvest.terminal import notice, progress
from store.database import Database
from store.records import Context, Noun, Sense
from store.vectors import load_vectors, save_vectors
from tagging.encoder.bases import NoBaseError, base_name, compiled_folder
from tagging.encoder.head import Head, untrained_head
from tagging.encoder.runtime import Encoder, unpack
from tagging.encoder.tokens import gloss_window
from tagging.encoder.trained import trained_head
from tagging.method import Matrix
from tagging.window import DEFAULT_WIDTH, Window, cut_window

CHUNK = 2000
"""Vectors saved at once, which is the most that an interruption can waste."""
MOST_RECENT = 20_000
FEWEST_WORDS = 5
"""Of a sentence that is read without its neighbours."""

_recent: dict[str, dict[bytes, bytes]] = {}


@dataclass(frozen=True)
class Reader:
    db: Database
    encoder: Encoder
    head: Head
    recent: dict[bytes, bytes]
    """The latest vectors of text that is not stored, which translating asks for more than once."""

    def read_contexts(self, noun: Noun, contexts: Sequence[Context], width: int = DEFAULT_WIDTH) -> Matrix:
        """A row for each context. Text that is not stored leaves no trace in the database."""
        windows = [cut_window(_alone(context), width) for context in contexts]
        keep = any(context.document > 0 for context in contexts)
        return self._read(noun.word, windows, [context.id for context in contexts], keep)

    def read_senses(self, noun: Noun, senses: Sequence[Sense]) -> Matrix:
        """A row for each of `senses`, which need not be those that `noun` lists. `head.fit` scores them."""
        return self._read(noun.word, [gloss_window(noun.lemma, sense) for sense in senses], [None] * len(senses), True)

    def _read(self, word: str, windows: Sequence[Window], owners: Sequence[str | None], keep: bool) -> Matrix:
        keys = [hashlib.blake2b(repr(window).encode(), digest_size=12).digest() for window in windows]
        packed = load_vectors(self.db, word, self.encoder.name, keys)
        if not keep:
            packed |= {key: self.recent[key] for key in keys if key in self.recent}
        rows = [*{key: row for row, key in enumerate(keys) if key not in packed}.values()]
        chunks = [rows[start : start + CHUNK] for start in range(0, len(rows), CHUNK)]
        for chunk in progress(chunks, f"Reading {word}", len(chunks)) if len(chunks) > 1 else chunks:
            vectors = self.encoder.encode([windows[row] for row in chunk])
            packed |= zip((keys[row] for row in chunk), vectors, strict=True)
            if keep:
                save_vectors(self.db, word, self.encoder.name, ((keys[r], owners[r], packed[keys[r]]) for r in chunk))
        if not keep:
            if len(self.recent) > MOST_RECENT:
                self.recent.clear()
            self.recent.update(packed)
        return unpack([packed[key] for key in keys], self.encoder.width)


def _alone(context: Context) -> Context:
    """The encoder does not heed where a sentence ends, so a neighbour about another sense could outweigh it."""
    is_whole = len(context.text.split(maxsplit=FEWEST_WORDS)) >= FEWEST_WORDS
    return replace(context, before="", after="") if is_whole else context


def open_reader(db: Database, language: str) -> Reader | None:
    """The reader of a language; or None, after one notice, if its base model cannot be had."""
    encoder = _load(base_name(language))
    if encoder is None:
        return None
    head = trained_head() if encoder.is_tuned else untrained_head(encoder.width)
    return Reader(db, encoder, head, _recent.setdefault(encoder.name, {}))


@cache
def _load(base: str) -> Encoder | None:
    try:
        return Encoder(compiled_folder(base))
    except NoBaseError as error:
        notice(f"{error}, so the less accurate `--method dfa` is used.")
        return None
