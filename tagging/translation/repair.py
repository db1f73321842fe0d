"""Replacing the nouns for which an engine chose the word of another sense."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from harvest.occurrences import NounFinder, Occurrence, is_used_as_noun
from store.bilinguals import PLURAL_ONLY, ambiguous_headwords
from store.errors import InputError
from store.nouns import find_noun
from store.records import Noun
from store.translations import stated_words
from tagging.method import Matrix
from tagging.text import outermost
from tagging.translation.entry import Entry, unaccented
from tagging.translation.glossary import Glossary, Translator
from tagging.translation.locating import Rendering, locate
from tagging.translation.mending import Swap, mend
from tagging.translation.results import DEFAULT_CONFIDENCE, Change, Repair
from tagging.unseen import KEPT_NOUNS

MAX_LINE = 20_000
"""Characters."""


@dataclass(frozen=True, slots=True)
class _Verdict:
    found: Occurrence
    swap: Swap
    sense: str
    old_sense: str
    confidence: float


class Repairer:
    def __init__(self, translator: Translator) -> None:
        self._translator, self._db = translator, translator.db
        self._glossary = lru_cache(8 * KEPT_NOUNS)(self._open)

    def repair(self, pairs: Sequence[tuple[str, str]], confidence: float = DEFAULT_CONFIDENCE) -> list[Repair]:
        """`pairs` are lines of the source with their translations. Each noun's contexts are read together."""
        pairs = [(source, unicodedata.normalize("NFC", text)) for source, text in pairs]
        located = defaultdict(list)
        for number, (source, text) in enumerate(pairs):
            for found, rendering in self._locate(source, text):
                located[found.context.word].append((number, found, rendering))
        verdicts = defaultdict(list)
        for word, group in located.items():
            for number, verdict in self._judge(word, group):
                if verdict.confidence >= confidence:
                    verdicts[number].append(verdict)
        return [self._apply(source, text, verdicts[number]) for number, (source, text) in enumerate(pairs)]

    def _locate(self, source: str, text: str) -> Iterator[tuple[Occurrence, Rendering]]:
        """Names and verbs are left alone."""
        occurrences = [*outermost([*self._finder.candidates(source)])]
        for found, rendering in locate(source, text, occurrences, self._entry):
            if not found.context.is_name and is_used_as_noun(found):
                yield found, rendering

    def _judge(self, word: str, group: Sequence[tuple[int, Occurrence, Rendering]]) -> Iterator[tuple[int, _Verdict]]:
        glossary = self._glossary(word)
        assert glossary  # its words were found
        entry, contexts = glossary.entry, [found.context for _, found, _ in group]
        labels = glossary.label(contexts)
        choices, lemmas = glossary.choose(contexts, labels), [*entry.lemmas]
        for row, (number, found, rendering) in enumerate(group):
            old, new, label = lemmas.index(rendering.lemma), choices.best[row], labels[row]
            senses = choices.senses[row]
            meant, mistaken = _sense_with(entry, senses, new), _sense_with(entry, senses, old)
            # A person's correction can take a word away from the sense that a dictionary lists it under.
            is_corrected = bool(label and label.accepted and label.sense and glossary.alignments[label.sense.id].origin)
            if (
                _is_same_word(lemmas[old], lemmas[new])
                or (entry.places[meant, old] and not is_corrected)
                or glossary.is_untranslated(label)
            ):
                continue
            # In a listed compound, only the word that its own translation has will do: "bate de béisbol".
            compound = entry.compound_at(found.context)
            if compound and entry.carried_by(compound) & {lemmas[old], lemmas[new]} != {lemmas[new]}:
                continue
            is_plural = found.context.text[found.context.start : found.context.end].lower() != word
            swap = Swap(
                rendering.start,
                rendering.end,
                entry.equivalent(lemmas[old], [mistaken]),
                entry.equivalent(lemmas[new], [meant]),
                is_plural,
            )
            if is_plural or PLURAL_ONLY not in swap.new.note:
                # Both doubts are mostly one, about the sense, so their product would count it twice.
                confidence = float(min(choices.chances[row, new], 1 - choices.chances[row, old]))
                glosses = (entry.inventory.senses[sense].definition for sense in (meant, mistaken))
                yield number, _Verdict(found, swap, next(glosses), next(glosses), round(confidence, 3))

    def _apply(self, source: str, text: str, verdicts: Sequence[_Verdict]) -> Repair:
        verdicts = sorted(verdicts, key=lambda verdict: (verdict.swap.start, -verdict.confidence))
        changes, repaired, done = [], "", 0
        for verdict in verdicts:
            swap, found = verdict.swap, verdict.found
            if swap.start < done:
                continue
            ceiling = next((v.swap.start for v in verdicts if v.swap.start >= swap.end), len(text))
            mended = mend(text, swap, self._translator.language, self._is_adjective, (done, ceiling))
            repaired += text[done : mended.start] + mended.phrase
            changes.append(
                Change(
                    word=found.context.word,
                    start=found.start,
                    end=found.end,
                    old=swap.old.lemma,
                    new=swap.new.lemma,
                    before=text[mended.start : mended.end],
                    after=mended.phrase,
                    sense=verdict.sense,
                    old_sense=verdict.old_sense,
                    confidence=verdict.confidence,
                    flags=mended.flags,
                )
            )
            done = mended.end
        return Repair(source, text, repaired + text[done:], tuple(changes))

    def _is_adjective(self, word: str) -> bool:
        return self._translator.lemma(word).is_adjective

    def _entry(self, word: str) -> Entry | None:
        """That of a noun for which the sense can change the word."""
        glossary = self._glossary(word)
        return glossary.entry if glossary and not glossary.entry.places.all() else None

    def _open(self, word: str) -> Glossary | None:
        translator = self._translator
        return translator.glossary(find_noun(self._db, word) or Noun(word, (), language=translator.source))

    @cached_property
    def _finder(self) -> NounFinder:
        db, source, language = self._db, self._translator.source, self._translator.language
        words = {*ambiguous_headwords(db, source, language), *stated_words(db, language)}
        return NounFinder(Noun(word, (), language=source) for word in sorted(words) if re.search(r"\w\w", word))


def check_lines(lines: Sequence[str], name: str) -> None:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise InputError(
                f"{name}, line {number} has over {MAX_LINE:,} characters. Give a sentence or a paragraph a line."
            )


def _is_same_word(old: str, new: str) -> bool:
    """Another spelling, or the same with more words: "periodo" and "período", "tesis" and "tesis doctoral"."""
    return unaccented(old).split()[0] == unaccented(new).split()[0] and not (" " in old and " " in new and old != new)


def _sense_with(entry: Entry, senses: Matrix, column: int) -> int:
    """The likeliest of the senses that have a word."""
    return int(((senses + 1e-9) * (entry.places[:, column] > 0)).argmax())
