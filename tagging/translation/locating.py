"""Which word of a translation an engine gave for a noun of the source."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from harvest.grammar import is_noun
from harvest.occurrences import Occurrence
from store.records import Context
from tagging.translation.entry import Entry
from tagging.translation.grammars import GRAMMARS

DRIFT, SLACK = 0.2, 30
"""How far a word may move in translation: this share of the line, and this many characters."""


@dataclass(frozen=True, slots=True)
class Rendering:
    """`text[start:end]` of the translation is a form of `lemma`."""

    start: int
    end: int
    lemma: str


def locate(
    source: str, text: str, occurrences: Sequence[Occurrence], entry_of: Callable[[str], Entry | None]
) -> Iterator[tuple[Occurrence, Rendering]]:
    """Each of the `occurrences` in `source` that has one clear counterpart in `text`."""
    by_word = defaultdict(list)
    for found in occurrences:
        by_word[found.context.word].append(found)
    for word, group in by_word.items():
        if (entry := entry_of(word)) and (renderings := [*_renderings(text, entry)]):
            yield from _pair(source, text, group, renderings, entry)


def _pair(
    source: str, text: str, group: Sequence[Occurrence], renderings: Sequence[Rendering], entry: Entry
) -> Iterator[tuple[Occurrence, Rendering]]:
    """In order, if the two sides have as many; else those that are each other's nearest."""

    def distance(start: int, rendering: Rendering) -> float:
        return abs(start * len(text) / len(source) - rendering.start)

    for place, found in enumerate(group):
        rendering = renderings[place] if len(group) == len(renderings) else None
        rivals = [] if rendering else [other.start for other in group]
        rendering = rendering or min(renderings, key=lambda r: distance(found.start, r))
        # In "the bench by the bank", "banco" may be the bench's.
        others = [word for word in entry.lemmas[rendering.lemma].headwords if word != entry.noun.word]
        rivals += [m.start() for m in _forms(tuple(others), "(?:e?s)?").finditer(source)] if others else []
        own = distance(found.start, rendering)
        is_nearest = all(own < distance(start, rendering) for start in rivals if start != found.start)
        if is_nearest and own <= DRIFT * len(text) + SLACK:
            yield found, rendering


def _renderings(text: str, entry: Entry) -> Iterator[Rendering]:
    grammar = GRAMMARS.get(entry.language)
    for match in _forms(tuple(entry.forms)).finditer(text):
        lemma = entry.forms.get(" ".join(match[0].lower().replace("’", "'").split()))
        # Dictionaries also list "de control" and "por" under nouns.
        if (
            lemma
            and not (grammar and lemma.split()[0] in grammar.prepositions)
            and is_noun(Context("", lemma, text, *match.span()), entry.language)
        ):
            yield Rendering(*match.span(), lemma)


@lru_cache(2**12)
def _forms(forms: tuple[str, ...], ending: str = "") -> re.Pattern[str]:
    """Whole words only, and the longest first: "proyecto de ley" before "proyecto"."""
    spelt = (r"\s+".join(map(re.escape, form.split())).replace("'", "['’]") for form in sorted(forms, key=len)[::-1])
    return re.compile(rf"(?<![\w/@-])(?:{'|'.join(spelt)}){ending}(?![\w/@-]|\.\w)", re.IGNORECASE)
