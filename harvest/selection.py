"""Choosing which of a word's sampled contexts to store, given those already stored."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice

from harvest.duplicates import SeenSentences
from harvest.sampling import Sample
from harvest.terminal import counted
from store.contexts import Sourced, load_contexts, save_sourced
from store.database import Database
from store.records import Context


@dataclass(frozen=True, slots=True)
class Yield:
    """What one harvest gave for one word."""

    word: str
    nouns: int
    names: int
    new: int
    """How many of both kinds were not stored before."""
    occurrences: int
    """Matches of the word's forms, before any was left out."""
    capped: bool

    def __str__(self) -> str:
        if not self.occurrences:
            return f"{self.word}: not found."
        kept = f"{counted(self.nouns, 'context')} and {counted(self.names, 'name')}"
        line = f"{self.word}: {kept} from {counted(self.occurrences, 'occurrence')}"
        if not self.nouns + self.names:
            return f"{line}. They are verbs, repeats, or not in a whole sentence in the dictionary's language."
        advice = " A higher --per-document would give more." if self.capped else ""
        return f"{line}; {self.new:,} new.{advice}"


class Selection:
    """A context that is already stored takes up its place again, so that repeating a harvest adds nothing."""

    def __init__(self, db: Database, word: str, coming: Iterable[Context] = ()) -> None:
        """`coming` are contexts that will be stored along with the chosen ones."""
        self._db = db
        self._word = word
        stored = [*load_contexts(db, word), *coming]
        self._stored = {context.id for context in stored}
        self._seen = SeenSentences(context.text for context in stored)
        self._chosen: dict[str, Sourced] = {}

    def fill(self, items: Iterable[Sourced], size: int) -> None:
        """Take from `items` until `size` are chosen in all, passing over near-duplicates."""
        for item in islice(filter(self._admits, items), max(0, size - len(self._chosen))):
            self._chosen[item.context.id] = item

    def save(self, occurrences: int, capped: bool, limit: int) -> Yield:
        new = [item for item in self._chosen.values() if item.context.id not in self._stored]
        save_sourced(self._db, new)
        names = sum(item.context.is_name for item in self._chosen.values())
        nouns = len(self._chosen) - names
        return Yield(self._word, nouns, names, len(new), occurrences, capped and nouns < room_for_nouns(limit))

    def _admits(self, item: Sourced) -> bool:
        context = item.context
        return context.id not in self._chosen and (context.id in self._stored or self._seen.admit(context.text))


def room_for_nouns(limit: int) -> int:
    """A tenth is kept for names: they are no examples, but they show a sense such as Apple Inc. to be missing."""
    return limit - limit // 10


def choose_sample(
    db: Database, word: str, sample: Sample, limit: int, coming: Iterable[Context] = ()
) -> Callable[[], Yield]:
    """Returns the function that saves the choice, since choosing is too slow to keep other writers waiting for."""
    selection = Selection(db, word, coming)
    selection.fill(sample.nouns, room_for_nouns(limit))
    selection.fill(sample.names, limit)
    selection.fill(sample.nouns, limit)
    return partial(selection.save, sample.occurrences, sample.capped, limit)
