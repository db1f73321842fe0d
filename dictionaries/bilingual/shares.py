"""How often each translation is the one used, estimated from word frequencies in the two languages.

A dictionary lists "ejemplo" and "ejemplar" for "example" alike. But a word far rarer than the noun cannot be its usual
translation, and a common word may owe its frequency to the other nouns that it translates.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from spellchecker import SpellChecker

from store.bilinguals import BilingualSense

RAREST = 3e-8
"""The frequency of a word that is not listed."""
PHRASE = 0.01
"""The frequency of a phrase, against that of its rarest word."""

Entries = Mapping[str, Sequence[BilingualSense]]


def with_shares(entries: Entries, source: str, target: str) -> Entries:
    """`entries` with each equivalent's share, the commonest noun first; unchanged for a language without counts."""
    if not {source, target} <= {*SpellChecker.languages()}:
        return entries
    of_noun, of_word = _frequency(source), _frequency(target)
    # One round of proportional fitting: each noun is dealt out among its words, then each word among its nouns.
    claims: dict[str, dict[str, float]] = {}
    claimed: Counter[str] = Counter()
    for noun, senses in entries.items():
        words = {e.lemma: of_word(e.lemma) for sense in senses for e in sense.equivalents}
        total = sum(words.values())
        claims[noun] = {word: of_noun(noun) * frequency / total for word, frequency in words.items()}
        claimed.update(claims[noun])

    def weighed(noun: str, sense: BilingualSense) -> BilingualSense:
        shares = (
            of_word(e.lemma) * claims[noun][e.lemma] / claimed[e.lemma] / of_noun(noun) for e in sense.equivalents
        )
        pairs = zip(sense.equivalents, shares, strict=True)
        return sense._replace(equivalents=tuple(e._replace(share=round(min(1, share), 3)) for e, share in pairs))

    nouns = sorted(entries, key=lambda noun: (-of_noun(noun), noun))
    return {noun: [weighed(noun, sense) for sense in entries[noun]] for noun in nouns}


@cache
def _frequency(language: str) -> Callable[[str], float]:
    listed = SpellChecker(language=language).word_frequency
    counts, total = listed.dictionary, listed.total_words

    @cache
    def frequency(phrase: str) -> float:
        words = phrase.lower().split()
        return min(counts[word] for word in words) / total * (PHRASE if len(words) > 1 else 1) + RAREST

    return frequency
