"""Whether a noun is a name or part of one: World Bank, Frasier Crane, "Crane said"."""

import re
from collections import Counter
from functools import cached_property

# What stands before a word that has a capital only because it begins a sentence or a quotation.
_OPENING = re.compile(r"^\W*$|[,:] [\"“‘'«¿¡]+$|(?::|[.!?][\"”’)]) [\"“‘'«(¿¡]*$")
_NAME_GOES_ON = re.compile(r"(?:['’]s)? (?:(?:of|del?|&) (?:the |la )?)?(?!I\b)[A-ZÁÉÍÓÚÑ]|,? \(?[12]\d{3}\)")
_PERSON_DOES = re.compile(
    r",? who\b|(?: also| later| then| has| had)? (?:sa(?:id|ys)|wr(?:ote|ites)|told|asked|replied|added|argue[ds]"
    r"|state[ds]|claim(?:ed|s)|believe[ds]|thought|note[ds]|explained|announced|married|was born"
    r"|dijo|afirmó|escribió)\b"
)
_IS_SUBJECT = re.compile(r"['’]s |,| (?:is|was|has|had|did|would|also|then|later|and [A-Z]\w+|\w+ed)\b")
_INNER_WORD = re.compile(r"(?<=[\w,;] )[^\W\d]\w*")
_LONG_TEXT = 1000


class Names:
    """Judges capitals by the sentence and, at its start, by how the rest of the document writes the word."""

    def __init__(self, document: str) -> None:
        self._document = document

    def is_name(self, left: str, word: str, right: str, lemma: str) -> bool:
        """`left + word + right` is the sentence, and `lemma` is as the dictionary writes it."""
        if word.islower() or (left + word + right).isupper():
            return False
        opens = bool(_OPENING.search(left if len(left) < 8 else "x" + left[-8:]))
        if _NAME_GOES_ON.match(right):
            return True
        if not lemma.islower():  # the dictionary's word is itself a name, so only a longer one counts
            return any(before.istitle() and before.isalpha() for before in left.split()[1:][-1:])
        if not opens or not word[1:].islower() or _PERSON_DOES.match(right):
            return True
        capitals, small = self._inner_words[word], self._inner_words[word.lower()]
        # A count noun needs an article, so a bare singular subject is a name unless the text shows it in lower case.
        if word.lower() == lemma and _IS_SUBJECT.match(right) and len(self._document) > _LONG_TEXT:
            return 4 * capitals >= small
        return capitals > small

    @cached_property
    def _inner_words(self) -> Counter[str]:
        return Counter(_INNER_WORD.findall(self._document))
