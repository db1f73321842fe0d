"""The compiled graph, on a tiny BERT with random weights."""

import json

import numpy as np
import pytest
from safetensors.numpy import save_file
from scipy.special import erf, softmax

from tagging.encoder import bases, trained
from tagging.encoder.head import untrained_head
from tagging.encoder.runtime import Encoder, unpack
from tagging.encoder.tokens import MAX_PIECES, WindowTokenizer
from tagging.window import Window

WIDTH, HEADS, DEPTH = 32, 4, 2
VOCABULARY = ["[UNK]", "[CLS]", "[SEP]", "the", "bat", "##s", "flew", "hit", "ball", "[", "]", "sep"]
WINDOWS = [Window("the ", "bat", " flew"), Window("", "bats", " hit the ball"), Window("the ball hit the ", "bat", "")]


def random_weights():
    rng = np.random.default_rng(0)
    tables = {"word": len(VOCABULARY), "position": 200, "token_type": 2}
    weights = {f"embeddings.{name}_embeddings.weight": rng.normal(size=(rows, WIDTH)) for name, rows in tables.items()}
    norms = ["embeddings"]
    for at in (f"encoder.layer.{layer}." for layer in range(DEPTH)):
        shapes = {f"attention.self.{name}": (WIDTH, WIDTH) for name in ("query", "key", "value")}
        shapes |= {
            "attention.output.dense": (WIDTH, WIDTH),
            "intermediate.dense": (64, WIDTH),
            "output.dense": (WIDTH, 64),
        }
        for name, shape in shapes.items():
            weights |= {
                f"{at}{name}.weight": rng.normal(0, 0.2, shape),
                f"{at}{name}.bias": rng.normal(0, 0.2, shape[0]),
            }
        norms += [f"{at}attention.output", f"{at}output"]
    for name in norms:
        weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"] = rng.normal([[1], [0]], 0.1, (2, WIDTH))
    return {name: value.astype(np.float32) for name, value in weights.items()}


@pytest.fixture
def base(tmp_path, monkeypatch):
    monkeypatch.setattr(bases, "user_cache_path", lambda *_, **__: tmp_path)
    folder = tmp_path / "tiny"
    folder.mkdir()
    save_file(random_weights(), folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps({"model_type": "bert", "num_attention_heads": HEADS}))
    flags = {"single_word": False, "lstrip": False, "rstrip": False, "normalized": False, "special": True}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [{"id": i, "content": VOCABULARY[i], **flags} for i in range(3)],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {piece: i for i, piece in enumerate(VOCABULARY)},
        },
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return folder


def in_floats(w, tokens):
    def dense(rows, name):
        return rows @ w[f"{name}.weight"].T + w[f"{name}.bias"]

    def norm(rows, name):
        rows = (rows - rows.mean(axis=1, keepdims=True)) / rows.std(axis=1, keepdims=True)
        return rows * w[f"{name}.LayerNorm.weight"] + w[f"{name}.LayerNorm.bias"]

    rows = w["embeddings.word_embeddings.weight"][tokens.ids] + w["embeddings.token_type_embeddings.weight"][0]
    rows = norm(rows + w["embeddings.position_embeddings.weight"][: len(rows)], "embeddings")
    for layer in range(DEPTH):
        at = f"encoder.layer.{layer}."
        keys, values = (np.hsplit(dense(rows, f"{at}attention.self.{name}"), HEADS) for name in ("key", "value"))
        if layer == DEPTH - 1:
            rows = np.stack([rows[tokens.start : tokens.end].mean(axis=0), rows.mean(axis=0)])
        heads = zip(np.hsplit(dense(rows, f"{at}attention.self.query"), HEADS), keys, values, strict=True)
        mixed = np.hstack([softmax(q @ k.T / (WIDTH / HEADS) ** 0.5, axis=1) @ v for q, k, v in heads])
        rows = norm(rows + dense(mixed, f"{at}attention.output.dense"), f"{at}attention.output")
        inner = dense(rows, f"{at}intermediate.dense")
        rows = norm(rows + dense(inner * (1 + erf(inner / 2**0.5)) / 2, f"{at}output.dense"), f"{at}output")
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def test_the_int8_graph_agrees_with_the_same_network_in_floats(base):
    encoder = Encoder(bases.compiled_folder(str(base)))
    vectors = unpack([*encoder.encode(WINDOWS)], WIDTH).reshape(-1, 2, WIDTH)
    exact = [in_floats(random_weights(), tokens) for tokens in WindowTokenizer(base / "tokenizer.json")(WINDOWS)]
    assert (vectors * exact).sum(axis=2).min() > 0.998
    assert not encoder.is_tuned


def test_a_vector_does_not_depend_on_its_company(base):
    encoder = Encoder(bases.compiled_folder(str(base)))
    assert [*encoder.encode(WINDOWS * 20)][-3:] == [next(encoder.encode([window])) for window in WINDOWS]


def test_the_noun_is_found_among_the_pieces_however_long_the_window(base):
    (tokens,) = WindowTokenizer(base / "tokenizer.json")([Window("the " * 500, "bats", " [SEP]" * 500)])
    assert [VOCABULARY[i] for i in tokens.ids[tokens.start : tokens.end]] == ["bat", "##s"]
    assert len(tokens.ids) == 2 * MAX_PIECES + 4
    assert tokens.ids.count(VOCABULARY.index("[SEP]")) == 1


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("tokenizer.json", None, "has no tokenizer.json"),
        ("model.safetensors", "cut short", "cannot be read"),
        ("config.json", '{"model_type": "gpt2"}', "not a sentence encoder of the BERT kind"),
    ],
)
def test_an_unfit_base_is_named_and_leaves_nothing_in_the_cache(base, name, content, message):
    (base / name).write_text(content) if content else (base / name).unlink()
    with pytest.raises(bases.NoBaseError, match=message):
        bases.compiled_folder(str(base))
    assert [*base.parent.iterdir()] == [base]


def test_the_trained_difference_restores_the_tuned_weights(tmp_path, monkeypatch):
    base, rng = random_weights(), np.random.default_rng(1)
    tuned = {name: v + rng.normal(0, 0.01, v.shape).astype(np.float32) for name, v in base.items() if "layer." in name}
    trained.save_trained(base, tuned, untrained_head(WIDTH), tmp_path / "trained.safetensors")
    monkeypatch.setattr(trained, "TRAINED", tmp_path / "trained.safetensors")
    restored = trained.add_trained(base)
    assert max(np.abs(restored[name] - value).max() for name, value in (base | tuned).items()) < 0.002
    assert trained.describe_trained()["base"] == trained.weights_digest(base)


def test_what_ships_is_small():
    assert trained.TRAINED.stat().st_size < 15_000_000
