"""The file of what we trained: its difference from the base model's weights, and the head."""

import hashlib
from collections.abc import Mapping
from dataclasses import asdict, fields
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file, save

from tagging.encoder.head import Head
from tagging.method import Matrix

TRAINED = Path(__file__).parent / "trained.safetensors"
STEPS = 15
"""Each way from zero. The differences are small beside the weights, so this coarse grid loses nothing measurable."""

Weights = Mapping[str, Matrix]


def save_trained(base: Weights, tuned: Weights, head: Head, path: Path = TRAINED) -> None:
    tensors = {f"head.{name}": value for name, value in asdict(head).items()}
    for name, value in tuned.items():
        difference = value - base[name]
        scale = np.maximum(np.abs(difference).max(axis=-1, keepdims=True), 1e-12) / STEPS
        tensors |= {f"steps.{name}": np.rint(difference / scale).astype(np.int8), f"scale.{name}": scale}
    path.write_bytes(save(tensors, {"base": weights_digest(base), "digest": weights_digest(tensors)}))


def describe_trained() -> dict[str, str]:
    """Digests of the `base` that the file fits, and of the file itself (`digest`)."""
    with safe_open(TRAINED, "np") as trained:
        metadata: dict[str, str] = trained.metadata()
        return metadata


def add_trained(base: Weights) -> Weights:
    trained = load_file(TRAINED)
    return {
        name: value + trained[f"steps.{name}"] * trained[f"scale.{name}"] if f"steps.{name}" in trained else value
        for name, value in base.items()
    }


def trained_head() -> Head:
    with safe_open(TRAINED, "np") as trained:
        return Head(**{field.name: trained.get_tensor(f"head.{field.name}") for field in fields(Head)})


def weights_digest(weights: Weights) -> str:
    digest = hashlib.sha256()
    for name in sorted(weights):
        digest.update(weights[name].tobytes())
    return digest.hexdigest()[:16]
