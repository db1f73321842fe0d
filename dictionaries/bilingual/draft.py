"""A bilingual dictionary while it is read."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from dictionaries.bilingual.languages import short_code
from dictionaries.bilingual.shares import with_shares
from dictionaries.reading import Skipped, clean
from store.bilinguals import Bilingual, BilingualSense, Equivalent
from store.errors import InputError
from store.records import word_key

MAX_SENSES = 200
"""For one noun."""
MAX_EQUIVALENTS = 100
"""For one sense."""
MAX_WORD = 200
MAX_GLOSS = 2000
"""A longer gloss is cut."""


@dataclass
class Draft:
    skipped: Skipped
    source: str = ""
    target: str = ""
    """The two languages: as the user named them, else as the file does."""
    _entries: defaultdict[str, list[BilingualSense]] = field(default_factory=lambda: defaultdict(list))
    _capitalised: defaultdict[str, list[BilingualSense]] = field(default_factory=lambda: defaultdict(list))
    _references: list[tuple[str, BilingualSense, str]] = field(default_factory=list)
    _adjectives: set[str] = field(default_factory=set)

    def state_languages(self, source: str, target: str) -> None:
        """Take the file's word for its languages, unless the user named others."""
        source, target = short_code(source), short_code(target)
        if source and source == self.target:
            raise InputError(
                f'{self.skipped.source} translates from "{source}", not into it. Load the opposite direction.'
            )
        for stated, named, option in ((source, self.source, "--lang"), (target, self.target, "--to")):
            if stated and named and stated != named:
                raise InputError(f'{self.skipped.source} has "{stated}" where "{named}" is expected. Check {option}.')
        self.source, self.target = self.source or source, self.target or target

    def add(self, word: str, sense: BilingualSense, line: int) -> None:
        """Add a sense of a noun. Its equivalents join those of an earlier sense with the same gloss or id."""
        word = clean(word)
        equivalents = [e for e in sense.equivalents if len(e.lemma) <= MAX_WORD and any(map(str.isalpha, e.lemma))]
        if not (word and equivalents) or len(word) > MAX_WORD:
            self.skipped.unlisted["senses without a word or a translation"] += 1
            return
        senses = (self._entries if word == word.lower() else self._capitalised)[word_key(word)]
        sense = sense._replace(gloss=sense.gloss[:MAX_GLOSS], equivalents=_distinct(equivalents))
        known_by = sense.gloss, sense.key, sense.fields
        for place, earlier in enumerate(senses):
            if earlier == sense or (any(known_by) and known_by == (earlier.gloss, earlier.key, earlier.fields)):
                sense = senses[place] = earlier._replace(equivalents=_distinct([*earlier.equivalents, *equivalents]))
                break
        else:
            senses.append(sense)
        if len(senses) > MAX_SENSES or len(sense.equivalents) > MAX_EQUIVALENTS:
            raise InputError(
                f'{self.skipped.source}, line {line}: "{word}" has over {MAX_SENSES} senses, '
                f"or a sense with over {MAX_EQUIVALENTS} translations. Remove some."
            )

    def refer(self, word: str, sense: BilingualSense, other: str) -> None:
        """Add a sense whose translations are those of the `other` noun."""
        self._references.append((word, sense, word_key(clean(other))))

    def add_adjectives(self, equivalents: Iterable[Equivalent]) -> None:
        self._adjectives.update(equivalent.lemma for equivalent in equivalents if equivalent.lemma.isalpha())

    def finish(self, name: str) -> Bilingual:
        referred = [(word, sense, self._entries.get(other)) for word, sense, other in self._references]
        for word, sense, senses in referred:
            if senses:
                meant = _meant(senses, word, sense.gloss)
                self.add(word, sense._replace(equivalents=meant.equivalents, gloss=sense.gloss or meant.gloss), 0)
        # "Turkey" is no sense of "turkey", but a word that only ever has a capital is kept.
        entries = {**self._capitalised, **self._entries}
        for senses in entries.values():
            if not any(sense.is_main for sense in senses):
                senses[0] = senses[0]._replace(is_main=True)
        source = self.source or "en"
        return Bilingual(name, source, self.target, with_shares(entries, source, self.target), self._adjectives)


def _distinct(equivalents: Iterable[Equivalent]) -> tuple[Equivalent, ...]:
    first: dict[str, Equivalent] = {}
    for equivalent in equivalents:
        first.setdefault(equivalent.lemma, equivalent)
    return tuple(first.values())


def _meant(senses: Sequence[BilingualSense], word: str, gloss: str) -> BilingualSense:
    """The sense that a reference from `word` means: the one that shares most words with it, else the main one."""
    words = {part for part in f"{word} {gloss}".lower().split() if len(part) > 3}
    return max(senses, key=lambda sense: (len(words.intersection(sense.gloss.lower().split())), sense.is_main))
