"""What the encoder reads: a window or a gloss as word pieces, with the noun's place among them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer

from store.records import Sense
from tagging.window import Window

MAX_PIECES = 56
"""On each side of the noun. A longer definition has made its point by then."""


class Tokens(NamedTuple):
    ids: list[int]
    start: int
    end: int


def gloss_window(lemma: str, sense: Sense) -> Window:
    """A sense as a text that the headword opens, so that one network reads glosses and contexts alike."""
    parts = [sense.definition, *sense.examples[:2]]
    synonyms = "".join(f", {synonym}" for synonym in sense.synonyms[:3])
    fields = "".join(f" ({field})" for field in sense.fields)
    related = f" ({', '.join(sense.related[:2])})" if sense.related else ""
    parts[0] = parts[0].rstrip(".") + related
    return Window("", lemma, f"{synonyms}{fields}: {'; '.join(parts)}")


class WindowTokenizer:
    def __init__(self, path: Path) -> None:
        tokenizer = Tokenizer.from_file(str(path))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._opening, self._closing = self._tokenizer.encode("").ids

    def pieces(self, texts: Sequence[str]) -> list[list[int]]:
        # A page's "[SEP]" is text, not a separator.
        encodings = self._tokenizer.encode_batch(texts, add_special_tokens=False, encode_special_tokens=True)
        return [encoding.ids for encoding in encodings]

    def __call__(self, windows: Sequence[Window]) -> list[Tokens]:
        pieces = self.pieces([part.strip() for window in windows for part in window])
        texts = []
        for left, noun, right in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            left = [self._opening, *left[-MAX_PIECES:]]
            noun = noun[:MAX_PIECES] or [self._closing]
            texts.append(Tokens([*left, *noun, *right[:MAX_PIECES], self._closing], len(left), len(left) + len(noun)))
        return texts
