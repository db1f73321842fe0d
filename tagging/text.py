"""Labelling the ambiguous nouns of a text that is not stored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from harvest.occurrences import NounFinder, Occurrence
from harvest.terminal import progress
from store.database import Database
from store.errors import MissingStageError
from store.nouns import get_noun, list_nouns
from tagging.labels import Label
from tagging.unseen import Tagger


def tag_text(db: Database, text: str, words: Sequence[str] = ()) -> list[tuple[Occurrence, Label]]:
    """Each use of `words`, or of any noun with two senses or more, in the order of the text."""
    nouns = [get_noun(db, word) for word in words] or [*list_nouns(db, ambiguous=True)]
    if not nouns:
        raise MissingStageError(f"{db.path} has no noun with two senses. Load a dictionary with `harvest mrd`.")
    by_word = defaultdict(list)
    for found in outermost(NounFinder(nouns).find(text)):
        by_word[found.context.word].append(found)
    tagger = Tagger(db)
    tagged: list[tuple[Occurrence, Label]] = []
    for word, occurrences in progress(by_word.items(), "Tagging", len(by_word)):
        labels = tagger.label(get_noun(db, word), [found.context for found in occurrences])
        tagged += zip(occurrences, labels, strict=True)
    return sorted(tagged, key=lambda pair: pair[0].start)


def outermost(occurrences: Sequence[Occurrence]) -> Iterator[Occurrence]:
    """Of "sea bass" and the "bass" within it, only the first."""
    end = 0
    for found in sorted(occurrences, key=lambda found: (found.start, -found.end, -len(found.context.word))):
        if found.end > end:
            end = found.end
            yield found
