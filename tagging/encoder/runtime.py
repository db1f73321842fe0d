"""Running a compiled encoder on every core."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tagging.encoder.tokens import Tokens, WindowTokenizer
from tagging.method import Matrix
from tagging.window import Window

TEXTS_A_TASK = 16


class Encoder:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        # A window is too short to share among cores, so each core takes windows of its own.
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(folder / "encoder.onnx", options, ["CPUExecutionProvider"])
        self._tokenizer = WindowTokenizer(folder / "tokenizer.json")
        self._pieces = np.asarray(np.load(folder / "pieces.npy", mmap_mode="r"))
        self._mean_piece = np.load(folder / "mean-piece.npy")
        self.name: str = self._session.get_modelmeta().custom_metadata_map["name"]
        self.is_tuned = self.name.startswith("tuned")
        self.width: int = self._pieces.shape[1]

    def encode(self, windows: Sequence[Window]) -> Iterator[bytes]:
        """For each window, the noun's vector and the topic's, at a byte a dimension. `unpack` reads them."""
        texts = self._tokenizer(windows)
        tasks = [texts[start : start + TEXTS_A_TASK] for start in range(0, len(texts), TEXTS_A_TASK)]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for rows in pool.map(self._encode, tasks):
                yield from map(bytes, rows)

    def embed_bags(self, bags: Sequence[str]) -> Matrix:
        """The sum of each text's word pieces, out of context: far quicker than `encode`, and it cannot overfit."""
        pieces = self._tokenizer.pieces(bags)
        used, columns = np.unique(np.fromiter(chain.from_iterable(pieces), dtype=np.intp), return_inverse=True)
        ends = np.cumsum([0, *map(len, pieces)])
        counts = csr_array((np.ones(len(columns), dtype=np.float32), columns, ends), shape=(len(bags), len(used)))
        sums: Matrix = counts @ (self._pieces[used] - self._mean_piece)
        return sums

    def _encode(self, texts: Sequence[Tokens]) -> NDArray[np.int8]:
        rows = []
        for ids, start, end in texts:
            pools = np.zeros((1, 2, len(ids)), dtype=np.float32)
            pools[0, 0, start:end] = 1 / (end - start)
            pools[0, 1] = 1 / len(ids)
            rows += self._session.run(None, {"pieces": self._pieces[ids][None], "pools": pools})
        vectors = np.concatenate(rows)
        packed: NDArray[np.int8] = np.rint(127 * vectors / np.abs(vectors).max(axis=2, keepdims=True)).astype(np.int8)
        return packed


def unpack(packed: Sequence[bytes], width: int) -> Matrix:
    """A row for each text: the noun's unit vector, then the topic's."""
    vectors = np.frombuffer(b"".join(packed), dtype=np.int8).reshape(-1, 2, width).astype(np.float32)
    vectors /= np.sqrt(np.einsum("tvd,tvd->tv", vectors, vectors))[..., None]
    return vectors.reshape(-1, 2 * width)
