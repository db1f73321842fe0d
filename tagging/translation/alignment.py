"""Which of a bilingual dictionary's senses say the same as which of the inventory's."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from store.bilinguals import BilingualSense
from store.records import Noun, Sense
from store.translations import Translation
from tagging.auto.weights import Signals
from tagging.encoder.reader import Reader
from tagging.labels import Label
from tagging.method import Matrix
from tagging.papers.lesk import sense_priors
from tagging.terms import terms_beside
from tagging.translation.entry import Entry

SURE = 0.5
"""The chance from which two senses are aligned."""
STEM = 6
"""Letters that are compared, so that "machinery" meets "machine"."""
WORD_WEIGHT = 3.0
"""Of shared words, against ten times the encoder's cosine."""
HALF_HEARD = 2.0
"""The tagged contexts of a sense with which they count by half."""
_FIELD = re.compile(r"\(([^()]{3,25})\)|(?:in )?([\w ]{3,25}):|in (\w+)$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Alignment:
    """The translations of one sense of the inventory."""

    translations: tuple[Translation, ...] = ()
    """The usual word first. Empty where unsure."""
    origin: str = ""
    """Who stated them: "person", or a lexicon's name. Empty where they were worked out."""
    glosses: tuple[str, ...] = ()
    """Of the bilingual senses that they come from."""
    confidence: float = 0.0


def pair_signals(entry: Entry, reader: Reader | None, labels: Sequence[Label], beliefs: Matrix) -> Signals:
    """A row for each of the inventory's senses and a column for each bilingual one.

    `beliefs` has the chance of each bilingual sense in the context of each of `labels`.
    """
    noun, glosses = entry.noun, entry.inventory.senses
    own = _stems(noun, [" ".join((s.definition, *s.examples, *s.synonyms, *s.fields)) for s in noun.senses])
    other = _stems(noun, [" ".join((s.definition, *s.fields)) for s in glosses])
    # A word that many senses use says little of which is meant.
    rarity = {stem: 1 / max(1, sum(stem in stems for stems in own)) ** 0.5 for stems in other for stem in stems}
    words = np.array([[sum(sorted(rarity[stem] for stem in a & b)) / (len(b) + 0.5) for b in other] for a in own])

    fields, subjects = _stems(noun, [" ".join(s.fields) for s in noun.senses]), _stems(noun, [*map(_subject, glosses)])
    priors = np.log(sense_priors(noun))
    clauses = [{_bare(clause) for clause in re.split("[;:,.]", sense.definition)} for sense in noun.senses]
    likeness = WORD_WEIGHT * np.sqrt(words)
    signals: Signals = {
        "constant": 1,
        "words": np.sqrt(words),
        "a whole clause": np.array([[_bare(g.definition) in c - {""} for g in glosses] for c in clauses], dtype=float),
        "same field": np.array([[bool(a & b) for b in subjects] for a in fields], dtype=float),
        "other field": np.array([[bool(a and not a & b) for b in other] for a in fields], dtype=float),
        "contexts": _votes(noun, labels, beliefs),
        "both main": np.outer(np.exp(priors - priors.max()), [sense.is_main for sense in entry.senses]),
    }
    if reader:
        a, b = reader.read_senses(noun, noun.senses), reader.read_senses(entry.inventory, glosses)
        cosines = 10 * a @ b.T / 2
        signals["cosine"], likeness = cosines, likeness + cosines
    behind = likeness - likeness.max(axis=0)
    return signals | {
        "behind another sense": behind,
        "behind another gloss": likeness - likeness.max(axis=1, keepdims=True),
        # A gloss that suits another sense better is no rival for this one.
        "behind a free gloss": behind - behind.max(axis=1, keepdims=True),
    }


def settle(entry: Entry, chances: Matrix) -> Matrix:
    """`chances` of alignment, with those that need no guessing put right."""
    senses = entry.noun.senses
    chances = chances * [bool(sense.definition or sense.examples) for sense in entry.inventory.senses]
    if chances.size == 1:
        chances = np.maximum(chances, SURE)
    for column, bilingual in enumerate(entry.senses):
        meant = [is_meant(bilingual, sense) for sense in senses]
        if any(meant):
            chances[:, column] = meant
    return chances


def is_meant(bilingual: BilingualSense, sense: Sense) -> bool:
    """Whether a user's file names this very sense. An id may be another dictionary's, so a gloss has the last word."""
    if bilingual.gloss:
        return re.findall(r"\w+", bilingual.gloss.lower()) == re.findall(r"\w+", sense.definition.lower())
    return bilingual.key == sense.id


def align_sense(entry: Entry, chances: Matrix, usual: Matrix) -> Alignment:
    """`chances` has a value for each bilingual sense, and `usual` one for each word."""
    rows = [row for row in np.argsort(-chances, kind="stable").tolist() if chances[row] >= SURE]
    if not rows:
        return Alignment()
    lemmas = [*entry.lemmas]
    if entry.senses[rows[0]].key:  # the user's own order
        order = [*dict.fromkeys(e.lemma for row in rows for e in entry.senses[row].equivalents)]
    else:
        columns = np.flatnonzero(entry.places[rows].any(axis=0))
        order = [lemmas[column] for column in columns[np.argsort(-usual[columns], kind="stable")]]
    return Alignment(
        tuple(entry.translation(lemma, rows) for lemma in order),
        glosses=tuple(filter(None, (entry.senses[row].gloss for row in rows))),
        confidence=round(float(chances[rows[0]]), 2),
    )


def _stems(noun: Noun, texts: Sequence[str]) -> list[set[str]]:
    return [{term[:STEM] for term in terms} for terms in terms_beside(noun, texts)]


def _bare(clause: str) -> str:
    return re.sub(r"^(?:an?|the) ", "", clause.strip().lower())


def _subject(sense: Sense) -> str:
    """Its field labels, and what opens a gloss as one: "music: a line", "(anatomy) a fold"."""
    named = _FIELD.match(sense.definition)
    return " ".join((*sense.fields, named[named.lastindex or 0] if named else ""))


def _votes(noun: Noun, labels: Sequence[Label], beliefs: Matrix) -> Matrix:
    """How much likelier than by chance each bilingual sense is in the contexts of each of the inventory's."""
    rows: Mapping[str, int] = {sense.id: row for row, sense in enumerate(noun.senses)}
    weights = np.zeros((len(rows), len(labels)))
    for column, label in enumerate(labels):
        if label.sense and not label.context.is_name:
            weights[rows[label.sense.id], column] = label.confidence
    votes: Matrix = weights @ (beliefs - 1 / (beliefs.shape[1] + 1)) / (weights.sum(axis=1, keepdims=True) + HALF_HEARD)
    return votes
