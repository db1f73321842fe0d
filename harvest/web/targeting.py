"""Sharing a word's limit between a search for the bare noun and the pages that were sought for its senses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TypeVar

from harvest.sampling import Sample
from harvest.selection import Selection, room_for_nouns
from store.contexts import Sourced

T = TypeVar("T")

PAGES_PER_SENSE = 3


def choose(selection: Selection, bare: Sample, targeted: Sequence[Sample], limit: int) -> None:
    """Targeted pages share up to half of the limit evenly. The bare noun's sample is drawn first, to stay unbiased."""
    from_bare = {item.context.id for item in bare.nouns}
    aimed = [*in_turn(sample.nouns for sample in targeted)]
    only_aimed = sum(item.context.id not in from_bare for item in aimed)
    room = room_for_nouns(limit)
    selection.fill(bare.nouns, room - min(room // 2, max(only_aimed, len(from_bare) + only_aimed - room)))
    selection.fill(_targeted(aimed), room)
    selection.fill(bare.nouns, room)
    selection.fill(bare.names, limit)
    selection.fill(_targeted(in_turn(sample.names for sample in targeted)), limit)
    selection.fill(bare.nouns, limit)
    selection.fill(_targeted(aimed), limit)


def _targeted(items: Iterable[Sourced]) -> Iterator[Sourced]:
    return (replace(item, context=replace(item.context, targeted=True)) for item in items)


def in_turn(groups: Iterable[Iterable[T]]) -> Iterator[T]:
    """The first of each group, then the second of each, and so on."""
    return (item for turn in zip_longest(*groups) for item in turn if item is not None)
