"""Getting a base model, adding what we trained, and keeping the compiled result in the user's cache."""

import errno
import hashlib
import json
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from platformdirs import user_cache_path
from safetensors import SafetensorError
from safetensors.numpy import load_file

from store.errors import SensemillError
from tagging.encoder.trained import Weights, add_trained, describe_trained, weights_digest

ENGLISH_BASE = "sentence-transformers/all-MiniLM-L6-v2"
ENGLISH_REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
"""What we trained is a difference from exactly these weights."""
MULTILINGUAL_BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BASE_FILES = ("config.json", "model.safetensors", "tokenizer.json")
FORMAT = 1
"""To be raised whenever `graph` or `tokens` change the vectors, so that cached ones are no longer used."""


class NoBaseError(SensemillError):
    """The base model cannot be had."""


def base_name(language: str) -> str:
    """A model's name on the Hugging Face hub, or a folder."""
    if language == "en":
        return os.environ.get("SENSEMILL_BASE") or ENGLISH_BASE
    return os.environ.get("SENSEMILL_MULTILINGUAL_BASE") or MULTILINGUAL_BASE


def compiled_folder(base: str) -> Path:
    """The folder that holds `base` ready to run. Only the first call may need the network."""
    identity: list[object] = [FORMAT, describe_trained()["digest"], base]
    if (weights := Path(base) / "model.safetensors").exists():
        identity += [weights.stat().st_size, weights.stat().st_mtime_ns]
    name = f"encoder-{hashlib.sha256(repr(identity).encode()).hexdigest()[:16]}"
    folder = user_cache_path("sensemill", appauthor=False, ensure_exists=True) / name
    if not folder.exists():
        with TemporaryDirectory(dir=folder.parent) as scratch:
            _compile(fetch_base(base), ready := Path(scratch) / name)
            try:
                ready.rename(folder)
            except OSError:
                if not folder.exists():  # else another process was quicker
                    raise
    return folder


def fetch_base(base: str) -> Path:
    folder = Path(base) if Path(base).is_dir() else _download(base)
    if missing := [name for name in BASE_FILES if not (folder / name).is_file()]:
        raise NoBaseError(f"The encoder's base {base} has no {' or '.join(missing)}")
    return folder


def read_base(folder: Path) -> tuple[Weights, int]:
    """A BERT's weights, and its number of attention heads."""
    try:
        config = json.loads((folder / "config.json").read_bytes())
        tensors = load_file(folder / "model.safetensors")
    except (ValueError, TypeError, SafetensorError) as error:
        raise NoBaseError(f"The encoder's base in {folder} cannot be read ({error})") from error
    weights = {name.removeprefix("bert."): value.astype(np.float32, copy=False) for name, value in tensors.items()}
    if config.get("model_type") != "bert" or "embeddings.LayerNorm.weight" not in weights:
        raise NoBaseError(f"The encoder's base in {folder} is not a sentence encoder of the BERT kind")
    return weights, config["num_attention_heads"]


def _download(base: str) -> Path:
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", str(not sys.stderr.isatty()))
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HTTPError  # type: ignore[attr-defined]

    revision = ENGLISH_REVISION if base == ENGLISH_BASE else None
    try:
        return Path(snapshot_download(base, revision=revision, allow_patterns=[*BASE_FILES]))
    except (OSError, ValueError, HTTPError) as error:
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise
        raise NoBaseError(f"The encoder's base {base} is not a folder here and cannot be downloaded") from error


def _compile(source: Path, target: Path) -> None:
    from onnx.helper import set_model_props

    from tagging.encoder.graph import build_graph

    weights, heads = read_base(source)
    digest, trained = weights_digest(weights), describe_trained()
    tuned = digest == trained["base"]
    graph = build_graph(add_trained(weights) if tuned else weights, heads)
    # The name depends on the content alone, so that stored vectors serve on any machine.
    name = f"tuned-{trained['digest']}" if tuned else f"published-{digest}"
    set_model_props(graph, {"name": f"{name}-{FORMAT}"})
    target.mkdir()
    (target / "encoder.onnx").write_bytes(graph.SerializeToString())
    pieces = weights["embeddings.word_embeddings.weight"]
    np.save(target / "pieces.npy", pieces.astype(np.float16))
    np.save(target / "mean-piece.npy", pieces.mean(axis=0))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
