"""The training loop, which resumes from its last checkpoint."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch

from tagging.encoder.tokens import WindowTokenizer
from training.lessons import Lesson
from training.network import Network
from training.objective import Head, lessons_loss

TEXTS_A_STEP = 56
WARM_UP = 40
CHECKPOINT_EVERY = 100


def fit(
    network: Network,
    head: Head,
    tokenizer: WindowTokenizer,
    lessons: Sequence[Lesson],
    rates: tuple[float, float],
    checkpoint: Path,
    base: Network | None = None,
) -> None:
    """One pass over `lessons`, the learning rate falling from the first of `rates` to the second."""
    groups = [
        {"params": network.parameters(), "pace": 1},
        {"params": [head.recall], "pace": 6},
        {"params": [value for value in head.parameters() if value is not head.recall], "pace": 150},
    ]
    optimizer = torch.optim.AdamW(groups, weight_decay=0, betas=(0.9, 0.98), fused=True)
    parts = {"network": network, "head": head, "optimizer": optimizer}
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        done = state["step"]
        for name, part in parts.items():
            part.load_state_dict(state[name])

    batches = [*_batches(lessons)]
    losses = []
    for step, batch in enumerate(batches[done:], done + 1):
        rate = min(1, step / WARM_UP) * (rates[0] + (rates[1] - rates[0]) * step / len(batches))
        for group in optimizer.param_groups:
            group["lr"] = rate * group["pace"]
        loss = lessons_loss(network, head, tokenizer, batch, base)
        optimizer.zero_grad()
        (loss / TEXTS_A_STEP).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 3.0)
        optimizer.step()
        losses.append(loss.item() / sum(len(lesson.cases) for lesson in batch))
        if step % CHECKPOINT_EVERY == 0 or step == len(batches):
            partial = checkpoint.with_suffix(".partial")
            torch.save({"step": step} | {name: part.state_dict() for name, part in parts.items()}, partial)
            partial.replace(checkpoint)
            print(f"{checkpoint.stem} {step}/{len(batches)}: loss {sum(losses) / len(losses):.3f}", file=sys.stderr)
            losses.clear()


def _batches(lessons: Sequence[Lesson]) -> Iterator[list[Lesson]]:
    batch, texts = [], 0
    for lesson in lessons:
        batch.append(lesson)
        texts += len(lesson.cases) + len(lesson.noun.senses)
        if texts >= TEXTS_A_STEP:
            yield batch
            batch, texts = [], 0
