"""Whether a sentence is in another language than the dictionary's: "Er bat um eine Antwort" has no bat."""

import re

from harvest.grammar import is_everyday

MARGIN = 5.0
"""How much likelier another language must be, as a log probability. Names and loanwords sway a short sentence."""
_WORD = re.compile(r"\b[a-zß-ÿ]+\b")


def is_foreign(sentence: str, language: str) -> bool:
    """False for any sentence if the identifier does not know `language`."""
    if language == "en":
        words = _WORD.findall(sentence)
        if len(words) > 4 and all(map(is_everyday, words)):
            return False
    import py3langid  # type: ignore[import-untyped]

    scores: dict[str, float] = dict(py3langid.rank(sentence))
    return language in scores and max(scores.values()) - scores[language] > MARGIN
