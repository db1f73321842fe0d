"""Opening a language's translations on a database, a noun at a time.

Nothing is stored: alignments are worked out from the senses as they stand, so an edit cannot leave them stale.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

import numpy as np

from dictionaries.bilingual.languages import required_code
from store.bilinguals import (
    BilingualSense,
    Equivalent,
    list_bilinguals,
    load_bilingual_senses,
    load_compounds,
    load_lemma,
)
from store.database import Database
from store.errors import InputError, MissingStageError
from store.records import Context, Noun
from store.translations import CORRECTION, Stated, Translation, load_stated, translated_languages
from tagging.auto.weights import Signals, Weights, chance, weigh
from tagging.encoder.reader import Reader, open_reader
from tagging.labels import Label, load_labels
from tagging.method import UNLABELLED, Matrix, Study
from tagging.settings import MethodName, last_settings
from tagging.translation.alignment import Alignment, align_sense, pair_signals, settle
from tagging.translation.choice import Choices, right_signals, sense_signals, word_signals
from tagging.translation.entry import Entry
from tagging.unseen import Tagger, teachers

WEIGHTS = Path(__file__).with_name("weights.json")


class Translator:
    """What the nouns of one database and target language share."""

    def __init__(self, db: Database, language: str, tagger: Tagger | None = None) -> None:
        self.db, self.language, self.tagger = db, language, tagger or Tagger(db)
        self.source = next((source for _, source, target, _ in list_bilinguals(db) if target == language), "en")
        """The language of texts that are not stored."""
        self.lemma = lru_cache(2**16)(partial(load_lemma, db, target=language))
        self.weights: Mapping[str, Weights] = json.loads(WEIGHTS.read_text(encoding="utf-8"))

    def glossary(self, noun: Noun) -> "Glossary | None":
        """None if nothing translates the noun."""
        stated = load_stated(self.db, noun.word, self.language)
        senses = load_bilingual_senses(self.db, noun.word, noun.language, self.language)
        senses = [_with_gloss(sense, noun) for sense in sorted(senses, key=lambda sense: not sense.is_main)]
        for sense in noun.senses:
            if sense.id in stated and (translations := stated[sense.id].translations):
                equivalents = tuple(Equivalent(t.lemma, t.gender, t.plural) for t in translations)
                senses.append(BilingualSense(equivalents, sense.definition, sense.fields, sense.examples, sense.id))
        if not senses:
            return None
        lemmas = {e.lemma: self.lemma(e.lemma) for sense in senses for e in sense.equivalents}
        compounds = load_compounds(self.db, noun.word, noun.language, self.language)
        return Glossary(self, Entry(noun, self.language, senses, lemmas, compounds), stated)


def open_translator(
    db: Database, language: str | None, tagger: Tagger | None = None, *, may_be_new: bool = False
) -> Translator:
    """For a language as the user named it; by default the only one that the database has."""
    known = translated_languages(db)
    if language is None and len(known) > 1:
        raise InputError(f"{db.path} has translations into {', '.join(known)}. Choose one with --to.")
    code = "".join(known) if language is None else required_code(language)
    if code not in known and not (code and may_be_new):
        named, has = f' into "{code}"' * bool(code), f"It has {', '.join(known)}. " * bool(known)
        raise MissingStageError(
            f"{db.path} has no translations{named}. {has}Load a bilingual dictionary with `harvest translations`."
        )
    return Translator(db, code, tagger)


class Glossary:
    """One noun's translations: for each sense of the inventory, and in any context."""

    def __init__(self, translator: Translator, entry: Entry, stated: Mapping[str, Stated]) -> None:
        self.entry, self._stated, self._translator, self._db = entry, stated, translator, translator.db
        self._settings = last_settings(self._db, entry.noun.word)

    @cached_property
    def alignments(self) -> dict[str, Alignment]:
        """By sense id. What a person stated hides all else; what a lexicon stated comes first."""
        entry, alignments = self.entry, {}
        for sense, chances in zip(entry.noun.senses, self._pairs, strict=True):
            signals = sense_signals(entry, (chances / (chances.sum() + 1e-9))[None])
            alignment = align_sense(entry, chances, weigh(signals, self.weights["choice"])[0])
            if stated := self._stated.get(sense.id):
                own = {t.lemma: self._completed(t) for t in stated.translations}
                others = [t for t in alignment.translations if t.lemma not in own and stated.origin != CORRECTION]
                alignment = Alignment((*own.values(), *others), stated.origin, confidence=1.0)
            alignments[sense.id] = alignment
        return alignments

    def translate(self, labels: Sequence[Label]) -> list[Translation | None]:
        """The translation of each labelled context, unless it is known to have none of the entry's."""
        if not labels:
            return []
        choices, lemmas = self.choose([label.context for label in labels], labels), [*self.entry.lemmas]
        return [
            None if self.is_untranslated(label) else self.entry.translation(lemmas[best], np.argsort(-senses).tolist())
            for label, best, senses in zip(labels, choices.best, choices.senses, strict=True)
        ]

    def is_untranslated(self, label: Label | None) -> bool:
        """Whether a person said that its sense has no translation, or all there are were stated for other senses."""
        alignment = self.alignments[label.sense.id] if label and label.sense else None
        if alignment is None or alignment.translations:
            return False
        return bool(alignment.origin or (self._pairs == 1).any(axis=0).all())

    def label(self, contexts: Sequence[Context]) -> Sequence[Label | None]:
        """The inventory's sense for each of some new contexts, if a monolingual dictionary has the noun."""
        noun = self.entry.noun
        return self._translator.tagger.label(noun, contexts) if noun.senses else [None] * len(contexts)

    def choose(self, contexts: Sequence[Context], labels: Sequence[Label | None]) -> Choices:
        """A context whose sense is settled gets one of that sense's words; any other, the likeliest of all."""
        senses, unlisted = self.sense_chances(contexts, labels)
        odds = weigh(self.word_signals(contexts, senses), self.weights["choice"])
        chances = chance(right_signals(self.entry, odds, senses, unlisted), self.weights["right"])
        best, lemmas = odds.argmax(axis=1).tolist(), [*self.entry.lemmas]
        for row, label in enumerate(labels):
            alignment = self.alignments[label.sense.id] if label and label.sense else Alignment()
            columns = [lemmas.index(translation.lemma) for translation in alignment.translations]
            if label and columns and alignment.origin:
                best[row] = columns[0]
                if label.accepted:
                    right = np.maximum(chances[row, columns], label.confidence)
                    chances[row] = np.minimum(chances[row], 1 - label.confidence)
                    chances[row, columns] = right
            elif label and columns and label.accepted:
                best[row] = columns[odds[row, columns].argmax()]
                # However usual a word is, it is wrong if it is aligned only with senses that the label rules out.
                sure = label.confidence * alignment.confidence
                aligned = {t.lemma for other in self.alignments.values() for t in other.translations}
                others = [column for column, lemma in enumerate(lemmas) if lemma in aligned and column not in columns]
                chances[row, others] = np.minimum(chances[row, others], 1 - sure)
                chances[row, best[row]] = max(chances[row, best[row]], sure)
        return Choices(senses, chances, best)

    def _believe(self, contexts: Sequence[Context]) -> tuple[Matrix, Matrix]:
        """For each context the chances of the bilingual senses if one of them fits, and the chance that none does."""
        if not contexts or len(self.entry.senses) == 1:
            return np.ones((len(contexts), len(self.entry.senses))), np.zeros(len(contexts))
        if all(context in self._pool for context in contexts):
            probabilities = self._pool_probabilities[[self._pool[context] for context in contexts]]
        else:
            probabilities = self._study.believe(np.full(len(self._pool), UNLABELLED), contexts).probabilities
        listed = probabilities[:, :-1] + 1e-9
        return listed / listed.sum(axis=1, keepdims=True), probabilities[:, -1]

    def pair_signals(self) -> Signals:
        labels = load_labels(self._db, self.entry.noun)
        senses, unlisted = self._believe([label.context for label in labels])
        return pair_signals(self.entry, self._reader, labels, senses * (1 - unlisted[:, None]))

    def word_signals(self, contexts: Sequence[Context], senses: Matrix) -> Signals:
        entry, reader = self.entry, self._reader
        fit: Matrix = np.zeros((len(contexts), len(entry.lemmas)))
        if reader and len(entry.lemmas) > 1:
            vectors = reader.read_contexts(entry.noun, contexts, self._settings.window)
            fit = reader.head.fit(vectors, reader.read_senses(entry.inventory, entry.read_backwards))
        return word_signals(entry, contexts, senses, fit)

    def sense_chances(self, contexts: Sequence[Context], labels: Sequence[Label | None]) -> tuple[Matrix, Matrix]:
        """As `_believe`, but as far as a context's label is sure and its sense is aligned, that decides.

        A definition says more than a terse gloss such as "club", and people's answers count in this way.
        """
        senses, unlisted = self._believe(contexts)
        rows = {sense.id: row for row, sense in enumerate(self.entry.noun.senses)}
        tagged, settled = np.zeros(senses.shape), np.zeros(senses.shape)
        for row, label in enumerate(labels):
            if label and label.sense:
                pairs = self._pairs[rows[label.sense.id]]
                # The label says nothing of a bilingual sense that the inventory lacks, which keeps its own chance.
                settled[row] = senses[row] * label.confidence * self._pairs.max(axis=0)
                tagged[row] = settled[row].sum() * pairs / max(1, pairs.sum())
        mixed = senses - settled + tagged + 1e-9
        return mixed / mixed.sum(axis=1, keepdims=True), unlisted * (1 - tagged.sum(axis=1))

    @property
    def weights(self) -> Weights:
        return self._translator.weights["encoder" if self._reader else "plain"]

    @cached_property
    def _reader(self) -> Reader | None:
        """Only our own encoder, for which the weights were fitted; and only if the noun's method uses it."""
        reader = open_reader(self._db, self.entry.noun.language) if self._settings.method is MethodName.AUTO else None
        return reader if reader and reader.encoder.is_tuned else None

    @cached_property
    def _pairs(self) -> Matrix:
        """For each sense of the inventory and each bilingual one, the chance that they are the same."""
        if not self.entry.noun.senses:
            return np.zeros((0, len(self.entry.senses)))
        return settle(self.entry, chance(self.pair_signals(), self.weights["alignment"]))

    @cached_property
    def _pool(self) -> dict[Context, int]:
        return {context: row for row, context in enumerate(teachers(self._db, self.entry.noun.word))}

    @cached_property
    def _study(self) -> Study:
        method = self._translator.tagger.method_for(self._settings, self.entry.noun.language)
        return method.study(self.entry.inventory, [*self._pool])

    @cached_property
    def _pool_probabilities(self) -> Matrix:
        return self._study.believe(np.full(len(self._pool), UNLABELLED)).probabilities

    def _completed(self, stated: Translation) -> Translation:
        known = self.entry.translation(stated.lemma)
        return replace(stated, gender=stated.gender or known.gender, plural=stated.plural or known.plural)


def _with_gloss(bilingual: BilingualSense, noun: Noun) -> BilingualSense:
    """A row of a user's table that only names a sense has that sense's definition; or else the name is a gloss."""
    if bilingual.gloss or not bilingual.key:
        return bilingual
    if named := next((sense for sense in noun.senses if sense.id == bilingual.key), None):
        return bilingual._replace(gloss=named.definition, fields=named.fields, examples=named.examples)
    return bilingual._replace(gloss=bilingual.key) if bilingual.key.replace(" ", "").isalpha() else bilingual
