"""Train the sense encoder and write the file that ships: `python -m training.train`."""

import random
from pathlib import Path

import torch
import typer

from tagging.encoder import head as shipped
from tagging.encoder.bases import ENGLISH_BASE, fetch_base, read_base
from tagging.encoder.tokens import WindowTokenizer
from tagging.encoder.trained import save_trained
from training.fitting import fit
from training.labelled import read_articles, webster_lessons
from training.lessons import Lesson, read_semcor, wordnet_lessons
from training.network import Network
from training.objective import Head
from training.sources import ambiguous_nouns, webster_nouns

MIXED_PASSES = 2
WORDNET_SHARE = 0.6
"""Of WordNet's lessons, those that join Webster's in each mixed pass."""


def main(
    data: Path = Path("../shared/data"),
    wordnet: Path = Path("/usr/share/wordnet"),
    work: Path = Path("training/work"),
) -> None:
    """Train on WordNet's senses, then on Webster's and WordNet's together. Checkpoints in WORK are resumed."""
    work.mkdir(exist_ok=True)
    chance = random.Random(1)
    synsets = ambiguous_nouns([wordnet], work / "wordnet.db", data)
    semcor = read_semcor(data / "semcor" / "semcor.jsonl.gz", synsets)
    articles = read_articles(data / "text" / "wikipedia-en.jsonl.gz")
    webster = [*webster_lessons(webster_nouns(data, work), articles, "train")]

    def shuffled(lessons: list[Lesson], share: float = 1.0) -> list[Lesson]:
        return chance.sample(lessons, round(share * len(lessons)))

    first = shuffled([*wordnet_lessons(synsets, semcor, chance)])
    second = []
    for _ in range(MIXED_PASSES):
        second += shuffled(webster + shuffled([*wordnet_lessons(synsets, semcor, chance)], WORDNET_SHARE))

    folder = fetch_base(ENGLISH_BASE)
    base, heads = read_base(folder)
    network = Network({name: torch.from_numpy(value) for name, value in base.items()}, heads)
    head = Head(len(base["embeddings.LayerNorm.weight"]))
    tokenizer = WindowTokenizer(folder / "tokenizer.json")
    fit(network, head, tokenizer, first, (1e-4, 6e-5), work / "wordnet.pt")
    fit(network, head, tokenizer, second, (8e-5, 0), work / "mixed.pt")

    tuned = {name: value.detach().numpy() for name, value in network.weights.items()}
    save_trained(base, tuned, shipped.Head(**{name: value.numpy() for name, value in head.state_dict().items()}))


if __name__ == "__main__":
    typer.run(main)
