"""The words that keep company with some of a noun's lines, ranked by logDice (Rychlý 2008)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import log2

from harvest.inflections import noun_forms
from store.records import Context, Noun
from tagging.terms import WORD, terms_of
from tagging.window import cut_window


@dataclass(frozen=True, slots=True)
class Collocate:
    word: str
    """The commonest of its forms."""
    lines: int
    log_dice: float


class Company:
    """Counts lines, not tokens. A collocate's own frequency is that in all the noun's lines, the corpus at hand."""

    def __init__(self, noun: Noun, contexts: Sequence[Context]) -> None:
        own = {term for form in noun_forms(noun) for term in terms_of(form, noun.language)}
        self._words: dict[str, dict[str, str]] = {}
        for context in contexts:
            left, _, right = cut_window(replace(context, before="", after=""))
            words = (word for word in WORD.findall(f"{left} {right}") if len(word) > 2)
            self._words[context.id] = {t: word for word in words for t in terms_of(word, noun.language) if t not in own}
        self._totals = Counter(term for words in self._words.values() for term in words)

    def collocates(self, lines: Iterable[Context], most: int) -> list[Collocate]:
        """The best of the words that two of `lines` or more have near the noun."""
        forms: defaultdict[str, list[str]] = defaultdict(list)
        size = 0
        for line in lines:
            size += 1
            for term, word in self._words[line.id].items():
                forms[term].append(word)
        scores = {t: 14 + log2(2 * len(seen) / (size + self._totals[t])) for t, seen in forms.items() if len(seen) > 1}
        best = sorted(scores, key=lambda term: (-scores[term], term))[:most]
        return [Collocate(_usual(forms[t]), len(forms[t]), round(scores[t], 2)) for t in best]


def _usual(forms: Sequence[str]) -> str:
    counts = Counter(forms)
    return max(counts, key=lambda form: (counts[form], form.islower()))
