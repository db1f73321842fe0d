"""How common each sense is, from the lines that can tell."""

from collections.abc import Sequence
from dataclasses import dataclass

from store.records import Noun
from tagging.evaluation.metrics import share_interval
from tagging.workbench.concordance import NONE, Line, by_kind


@dataclass(frozen=True, slots=True)
class Frequency:
    kind: str
    lines: int
    accepted: int
    share: float
    interval: tuple[float, float]
    """At 95%. It allows for sampling, and for lines of one document being alike, but not for wrong labels."""


def sense_frequencies(noun: Noun, lines: Sequence[Line]) -> list[Frequency]:
    """Commonest first, by each line's likeliest sense: counting only accepted labels would favour the easy senses.

    A line that a search for one sense found is left out, as are names, phrases and junk.
    """
    kinds = {NONE, *(sense.id for sense in noun.senses)}
    sample = [line for line in lines if line.kind in kinds and not line.context.targeted]
    frequencies = []
    for kind, own in by_kind(noun, sample).items():
        interval = share_interval([(line.context.document, line.kind == kind) for line in sample])
        accepted = sum(line.accepted for line in own)
        frequencies.append(Frequency(kind, len(own), accepted, len(own) / len(sample), interval))
    return sorted(frequencies, key=lambda frequency: -frequency.lines)
