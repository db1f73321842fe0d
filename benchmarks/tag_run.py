"""Time `tag run` on 20,000 new contexts beside BERT-base nearest neighbour in PyTorch, on the same windows.

pip install torch transformers
python benchmarks/tag_run.py
"""

import os
import random
import resource
import subprocess
import tempfile
import time
from pathlib import Path

import typer

from store.contexts import count_contexts, load_contexts
from store.database import open_database
from tagging.window import Window, cut_window

# Frequent enough in the Wikipedia text to give 500 contexts each.
NOUNS = """age air army art base body book case cell center character church class code company country court field
figure film force form game group head land law level light member model music order party period point power process
rule state"""
BATCH = 32


def main(data: Path = Path("../shared/data"), sample: int = 480) -> None:
    """BERT reads SAMPLE of the windows, and its time is scaled to all of them. Its start-up is not counted."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SENSEMILL_DB"] = str(path := Path(folder, "lexicon.db"))
        _run("harvest", "mrd", *sorted(data.glob("webster/pg660-670/*")))
        _run(
            "harvest", "corpus", data / "text" / "wikipedia-en.jsonl.gz", *(f"--word={noun}" for noun in NOUNS.split())
        )
        _run("tag", "text", "The bat flew.")  # compiles the encoder, if this is its first use
        with open_database(path) as db:
            windows = [cut_window(context) for word in count_contexts(db) for context in load_contexts(db, word)]
        ours = _run("tag", "run")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"tag run: {len(windows):,} contexts in {ours:.1f} s; no command took more than {peak:.0f} MB")

    drawn = random.Random(0).sample(windows, sample)
    for order, batch in ("as they come", drawn), ("sorted by length", sorted(drawn, key=lambda w: len("".join(w)))):
        theirs = _nearest_neighbour(batch) * len(windows) / sample
        print(f"BERT-base, windows {order}: {theirs:.0f} s, {theirs / ours:.1f} times as long")


def _run(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run([*map(str, command)], check=True, capture_output=True)
    return time.perf_counter() - start


def _nearest_neighbour(windows: list[Window]) -> float:
    import torch
    from transformers import AutoModel, AutoTokenizer

    name = "google-bert/bert-base-uncased"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    senses = torch.randn(10, model.config.hidden_size)  # which vectors they are makes no difference to the time
    start = time.perf_counter()
    with torch.inference_mode():
        for batch in (windows[at : at + BATCH] for at in range(0, len(windows), BATCH)):
            tokens = tokenizer(["".join(window) for window in batch], padding=True, return_tensors="pt")
            nouns = [tokens.char_to_token(row, len(window.left)) for row, window in enumerate(batch)]
            (model(**tokens).last_hidden_state[range(len(batch)), nouns] @ senses.T).argmax(dim=1)
    return time.perf_counter() - start


if __name__ == "__main__":
    typer.run(main)
