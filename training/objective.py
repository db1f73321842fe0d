"""The scores that are built on the encoder's vectors, and the loss that trains both."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from tagging.encoder.head import INITIAL_MIXTURE
from tagging.encoder.tokens import WindowTokenizer, gloss_window
from tagging.encoder.traits import TRAITS, sense_traits
from tagging.window import cut_window
from training.lessons import Lesson
from training.network import Network

IMPOSSIBLE = -1e4
MEMORY = 4.0


class Head(nn.Module):
    """The trained twin of `tagging.encoder.head.Head`."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.mixture = nn.Parameter(torch.tensor(INITIAL_MIXTURE))
        self.unlisted = nn.Parameter(torch.zeros(2 * width))
        self.unlisted_bias = nn.Parameter(torch.tensor(6.0))
        self.alive = nn.Parameter(torch.zeros(2 * width + TRAITS))
        self.alive_bias = nn.Parameter(torch.tensor(1.0))
        self.recall = nn.Parameter(torch.eye(2 * width)[:, width:].clone())


def lessons_loss(
    network: Network, head: Head, tokenizer: WindowTokenizer, lessons: Sequence[Lesson], base: Network | None
) -> Tensor:
    """The summed loss of all cases. With a `base`, the vectors must also keep what that knows of each text's topic."""
    contexts = tokenizer([cut_window(case.context) for lesson in lessons for case in lesson.cases])
    glosses = tokenizer([gloss_window(lesson.noun.lemma, sense) for lesson in lessons for sense in lesson.noun.senses])
    context_vectors = functional.normalize(network(contexts), dim=2)
    gloss_vectors = functional.normalize(network(glosses), dim=2)
    forgetting = 0
    if base:
        with torch.no_grad():
            topics = torch.cat([base(contexts), base(glosses)])[:, 1]
        recalled = torch.cat([context_vectors, gloss_vectors]).flatten(1) @ head.recall
        forgetting = (1 - functional.cosine_similarity(recalled, topics)).sum()
    parts = zip(
        lessons,
        context_vectors.split([len(lesson.cases) for lesson in lessons]),
        gloss_vectors.split([len(lesson.noun.senses) for lesson in lessons]),
        strict=True,
    )
    return sum(_lesson_loss(head, *part) for part in parts) + MEMORY * forgetting


def _lesson_loss(head: Head, lesson: Lesson, contexts: Tensor, glosses: Tensor) -> Tensor:
    senses = lesson.noun.senses
    right = torch.tensor([[sense.id in case.right for sense in senses] for case in lesson.cases])
    withheld = torch.tensor([[sense.id in case.withheld for sense in senses] for case in lesson.cases])
    fit = torch.einsum("cad,ab,sbd->cs", contexts, head.mixture, glosses)
    unlisted = contexts.flatten(1) @ head.unlisted + head.unlisted_bias
    traits = torch.from_numpy(sense_traits(lesson.noun))
    alive = torch.cat([glosses.flatten(1), traits], dim=1) @ head.alive + head.alive_bias

    # The lesson's own frequencies stand in for the prior (logit adjustment), which leaves the vectors to explain the
    # context alone. Otherwise the gloss that is most like the bare headword draws the contexts of all its senses.
    seen = (right / right.sum(dim=1, keepdim=True).clamp(min=1)).sum(dim=0)
    if senses[0].count is None:
        shares = torch.where(seen > 0, (seen + 0.5) / (seen.max() + 0.5), 1.0)
        scores = fit + shares.log() + functional.logsigmoid(alive)
        liveness = functional.binary_cross_entropy_with_logits(alive, (seen > 0).float(), reduction="sum")
        second_look = 0.5
    else:  # WordNet: its counts say which senses are alive, and its withheld senses are a rougher guide
        scores = fit + 0.6 * ((seen + 1) / (seen.max() + 1)).log()
        liveness = torch.zeros(())
        second_look = 0.1
    whole = _choice_loss(scores, unlisted, right)
    lacking = _choice_loss(scores.masked_fill(withheld, IMPOSSIBLE), unlisted, right & ~withheld)
    return whole + second_look * lacking + 0.3 * liveness


def _choice_loss(scores: Tensor, unlisted: Tensor, right: Tensor) -> Tensor:
    """Minus the log of the chance given to the right senses together, or to "unlisted" where there is none."""
    scores = torch.cat([scores, unlisted[:, None]], dim=1)
    right = torch.cat([right, ~right.any(dim=1, keepdim=True)], dim=1)
    return (scores.logsumexp(dim=1) - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(dim=1)).sum()
