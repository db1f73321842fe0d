"""From text to terms: the stems of its content words, and matrices that count them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, repeat
from typing import TYPE_CHECKING

from Stemmer import Stemmer  # type: ignore[import-not-found]

from store.records import Context, Noun
from tagging.stopwords import STOP_WORDS
from tagging.window import cut_window

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Terms = Sequence[str]

WORD = re.compile(r"[^\W\d_]+")
# A stemmer only cuts endings. Forms that are also words of their own (bore, ground, leaves, saw, wound) are left out.
_IRREGULAR = """
bite:bitten blow:blew,blown break:broke,broken bring:brought build:built burn:burnt buy:bought catch:caught
child:children dig:dug draw:drew,drawn drink:drank,drunk drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed
fight:fought fly:flew,flown foot:feet freeze:froze,frozen give:gave,given goose:geese grow:grew,grown hang:hung
hold:held keep:kept knife:knives lend:lent lose:lost man:men mouse:mice pay:paid ride:rode,ridden run:ran sell:sold
send:sent shoot:shot sing:sang,sung sink:sank,sunk sit:sat sleep:slept speak:spoken spin:spun stand:stood
steal:stolen strike:struck swim:swam,swum swing:swung take:took,taken teach:taught throw:threw,thrown tooth:teeth
wear:wore,worn weave:wove,woven wife:wives win:won wolf:wolves woman:women write:wrote,written
"""


class _Stems(dict[str, str]):
    """Each word's stem, worked out once. A stop word's is empty."""

    def __init__(self, language: str) -> None:
        super().__init__(dict.fromkeys(STOP_WORDS.get(language, ()), ""))
        # Snowball, as in NLTK, whose import alone takes longer than tagging most lexicons.
        try:
            self._stem = Stemmer(language, 0).stemWord
        except KeyError:
            self._stem = str
        if language == "en":
            for base, *forms in map(WORD.findall, _IRREGULAR.split()):
                self.update(dict.fromkeys(forms, self[base]))

    def __missing__(self, word: str) -> str:
        stem = self[word] = self._stem(word) if len(word) > 1 else ""
        return stem


_stems = cache(_Stems)


def terms_of(text: str, language: str) -> list[str]:
    """The stems of the content words of `text`, in order."""
    return [*filter(None, map(_stems(language).__getitem__, WORD.findall(text.lower())))]


def terms_beside(noun: Noun, texts: Iterable[str]) -> list[Terms]:
    """The terms of each text but the noun's own, which every sense shares."""
    own = set(terms_of(noun.lemma, noun.language))
    return [[term for term in terms_of(text, noun.language) if term not in own] for text in texts]


def window_terms(contexts: Iterable[Context], noun: Noun, width: int) -> list[Terms]:
    """For each context, the terms within `width` words of its noun."""
    windows = (cut_window(context, width) for context in contexts)
    return terms_beside(noun, (f"{window.left} {window.right}" for window in windows))


def index_terms(texts: Iterable[Terms]) -> dict[str, int]:
    """A column for each term of `texts`, in alphabetical order."""
    return {term: column for column, term in enumerate(sorted({*chain.from_iterable(texts)}))}


def count_terms(texts: Sequence[Terms], columns: Mapping[str, int]) -> "csr_array":
    """A row of counts for each text. Terms that have no column are left out."""
    # Imported here, since an export needs stems and no matrix.
    import numpy as np
    from scipy.sparse import csr_array

    rows = np.repeat(np.arange(len(texts)), [*map(len, texts)])
    found = np.fromiter(map(columns.get, chain.from_iterable(texts), repeat(-1)), dtype=np.intp)
    known = found >= 0
    return csr_array((np.ones(known.sum()), (rows[known], found[known])), shape=(len(texts), len(columns)))
