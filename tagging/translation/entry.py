"""All that is known of how one noun is translated, and how usual each of its translations is."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rapidfuzz.distance import Indel

from store.bilinguals import COMMON_GENDER, BilingualSense, Equivalent, Lemma
from store.records import Context, Noun, Sense
from store.translations import Translation
from tagging.auto.weights import Signals
from tagging.method import Matrix
from tagging.translation.inflection import likely_gender, plural_of

BACK_TRANSLATIONS = 5
"""That stand in for a gloss."""
SPARE = 4
"""How much more a usage note counts against a word that another precedes: a regional or dated spare."""


@dataclass(frozen=True)
class Entry:
    noun: Noun
    """As the inventory has it; without senses if no monolingual dictionary has the word."""
    language: str
    senses: Sequence[BilingualSense]
    """The main one first."""
    lemmas: Mapping[str, Lemma]
    """Each word that translates any of the senses, in their order."""
    compounds: Mapping[str, Sequence[str]]
    """Headwords such as "post office", with their translations."""

    @cached_property
    def inventory(self) -> Noun:
        """The bilingual senses as a noun's, so that any method can tell them apart."""
        senses = tuple(
            Sense(str(place), sense.gloss or self._stand_in(sense), sense.fields, examples=sense.examples)
            for place, sense in enumerate(self.senses)
        )
        return Noun(self.noun.lemma, senses, self.noun.plurals, language=self.noun.language)

    @cached_property
    def read_backwards(self) -> list[Sense]:
        """For each word, the other nouns and the compounds that it translates, as a gloss of that word."""
        return [
            Sense("", ", ".join([*self._others(lemma), *compounds[:BACK_TRANSLATIONS]]) or self.noun.word)
            for lemma in self.lemmas
            for compounds in [[compound for compound, words in self._carried.items() if lemma in words]]
        ]

    @cached_property
    def places(self) -> Matrix:
        """For each sense and word, the word's place among that sense's, from 1; 0 where it is not among them."""
        columns = {lemma: column for column, lemma in enumerate(self.lemmas)}
        places = np.zeros((len(self.senses), len(columns)))
        for row, sense in enumerate(self.senses):
            places[row, [columns[e.lemma] for e in sense.equivalents]] = range(1, len(sense.equivalents) + 1)
        return places

    @cached_property
    def kinship(self) -> Matrix:
        """For two words, how many other nouns both translate. Synonyms go together in more entries than one."""
        nouns = [{*lemma.headwords} - {self.noun.word} for lemma in self.lemmas.values()]
        return np.array([[len(a & b) * (a is not b) for b in nouns] for a in nouns], dtype=float)

    @cached_property
    def forms(self) -> dict[str, str]:
        """The word that each singular and plural is a form of, in lower case."""
        plurals = {plural.lower(): lemma for lemma in self.lemmas if (plural := self.equivalent(lemma).plural)}
        return plurals | {lemma.lower(): lemma for lemma in self.lemmas}

    @cached_property
    def usualness(self) -> Signals:
        """For each word, whatever the context."""
        plain = {e.lemma for sense in self.senses for e in sense.equivalents if not e.note}
        first = {sense.equivalents[0].lemma for sense in self.senses}
        gendered = {lemma for lemma in self.lemmas if self.equivalent(lemma).gender}
        shares: dict[str, float] = {}
        for equivalent in (e for sense in self.senses for e in sense.equivalents if e.share is not None):
            shares[equivalent.lemma] = max(shares.get(equivalent.lemma, 0), equivalent.share or 0)
        most = max(shares.values(), default=1.0)
        return {
            "frequency": np.log10([(shares.get(lemma, most) + 1e-3) / (most + 1e-3) for lemma in self.lemmas]),
            # Where the others have a gender, a word without one is often no noun, or a careless addition.
            "no gender": np.array([bool(gendered) and lemma not in gendered for lemma in self.lemmas], dtype=float),
            "senses": np.log((self.places > 0).sum(axis=0)),
            "restricted": np.array([(w not in plain) * (1 if w in first else SPARE) for w in self.lemmas], dtype=float),
            "compounds": np.log1p([sum(lemma in words for words in self._carried.values()) for lemma in self.lemmas]),
            "spelling": np.array(
                [Indel.normalized_similarity(unaccented(lemma), self.noun.word) for lemma in self.lemmas]
            ),
        }

    def translation(self, lemma: str, senses: Sequence[int] = ()) -> Translation:
        """`lemma` with its gender and plural, from the first of `senses` that states them."""
        equivalent = self.equivalent(lemma, senses)
        gender = "" if equivalent.gender == COMMON_GENDER else equivalent.gender
        return Translation(lemma, gender, equivalent.plural)

    def equivalent(self, lemma: str, senses: Sequence[int] = ()) -> Equivalent:
        rows = (*senses, *range(len(self.senses)))
        found = [e for row in rows for e in self.senses[row].equivalents if e.lemma == lemma]
        gender = next((e.gender for e in found if e.gender), "") or self.lemmas[lemma].gender
        plural = next((e.plural for e in found if e.plural and e.plural != lemma), found[0].plural)
        return Equivalent(
            lemma,
            gender or likely_gender(lemma, self.language),
            plural or plural_of(lemma, self.language),
            found[0].note,
        )

    def compound_at(self, context: Context) -> str | None:
        """The longest of the compounds that this occurrence of the noun is part of."""
        left = context.text[max(0, context.start - 80) : context.start].lower()
        right = context.text[context.end : context.end + 80].lower()
        found = (c for c, (before, after) in self._flanks.items() if before.search(left) and after.match(right))
        return max(found, key=len, default=None)

    def carried_by(self, compound: str | None) -> set[str]:
        """The words that a compound's translation keeps: "poste" in "bureau de poste"."""
        return self._carried.get(compound or "", set())

    @cached_property
    def _carried(self) -> dict[str, set[str]]:
        forms = [(lemma, f" {lemma} ", f" {plural_of(lemma, self.language) or lemma} ") for lemma in self.lemmas]
        texts = {c: " | ".join(["", *words, ""]).replace("'", "' ") for c, words in self.compounds.items()}
        return {c: {lemma for lemma, one, many in forms if one in text or many in text} for c, text in texts.items()}

    @cached_property
    def _flanks(self) -> dict[str, tuple[re.Pattern[str], re.Pattern[str]]]:
        parts = {compound: f" {compound} ".partition(f" {self.noun.word} ") for compound in self.compounds}
        return {
            compound: (
                re.compile(rf"\b{re.escape(before.strip())} $" if before else ""),
                re.compile(rf" {re.escape(after.strip())}(?:e?s)?\b" if after else ""),
            )
            for compound, (before, _, after) in parts.items()
        }

    def _stand_in(self, sense: BilingualSense) -> str:
        """A sense without a gloss is known by the other nouns that its words translate."""
        words = dict.fromkeys(word for e in sense.equivalents for word in self._others(e.lemma))
        return ", ".join([*words][:BACK_TRANSLATIONS])

    def _others(self, lemma: str) -> list[str]:
        return [word for word in self.lemmas[lemma].headwords if word != self.noun.word][:BACK_TRANSLATIONS]


def unaccented(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))
