"""Recognising a sentence that is nearly one already seen."""

import heapq
import re
from collections import defaultdict, deque
from collections.abc import Iterable
from zlib import crc32

from rapidfuzz import fuzz, process

SIMILARITY = 90
_SKETCH = 6
_BUCKET = 50
_WORD = re.compile(r"[^\W\d_]+")


class SeenSentences:
    """Compares letters only, so that sentences made from one template with other figures count as one.

    A sentence is compared only with those that share one of its least word trigrams by hash (Broder's
    bottom-k sketch), which keeps the work linear.
    """

    def __init__(self, sentences: Iterable[str] = ()) -> None:
        self._buckets: defaultdict[int, deque[str]] = defaultdict(lambda: deque(maxlen=_BUCKET))
        for sentence in sentences:
            self._remember(*_sketch(sentence))

    def admit(self, sentence: str) -> bool:
        """Whether `sentence` is new, in which case it is remembered."""
        plain, keys = _sketch(sentence)
        rivals = {rival for key in keys for rival in self._buckets.get(key, ())}
        if process.extractOne(plain, rivals, scorer=fuzz.ratio, score_cutoff=SIMILARITY):
            return False
        self._remember(plain, keys)
        return True

    def _remember(self, plain: str, keys: list[int]) -> None:
        for key in keys:
            self._buckets[key].append(plain)


def _sketch(sentence: str) -> tuple[str, list[int]]:
    words = _WORD.findall(sentence.lower())
    padded = ["", *words, "", ""]
    trigrams = {crc32(" ".join(padded[i : i + 3]).encode()) for i in range(len(words) + 1)}
    return " ".join(words), heapq.nsmallest(_SKETCH, trigrams)
