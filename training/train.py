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

KEPT = 0.6
"""Of what the first two passes changed in the weights, the share that the third starts from."""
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
    second, third = (
        shuffled(webster + shuffled([*wordnet_lessons(synsets, semcor, chance)], WORDNET_SHARE)) for _ in range(2)
    )

    folder = fetch_base(ENGLISH_BASE)
    base, heads = read_base(folder)
    network, published = (Network({name: torch.from_numpy(v) for name, v in base.items()}, heads) for _ in range(2))
    head = Head(len(base["embeddings.LayerNorm.weight"]))
    tokenizer = WindowTokenizer(folder / "tokenizer.json")
    fit(network, head, tokenizer, first, (1e-4, 6e-5), work / "wordnet.pt")
    fit(network, head, tokenizer, second, (8e-5, 4e-5), work / "mixed.pt")
    # Tuning wears away what the base knows of topics, which is what serves best on nouns with distinct senses.
    with torch.no_grad():
        for value, original in zip(network.values, published.values, strict=True):
            value.lerp_(original, 1 - KEPT)
    fit(network, head, tokenizer, third, (5e-5, 0), work / "recalled.pt", published)

    tuned = {name: value.detach().numpy() for name, value in network.weights.items()}
    save_trained(base, tuned, shipped.Head(**{name: value.numpy() for name, value in head.state_dict().items()}))


if __name__ == "__main__":
    typer.run(main)
