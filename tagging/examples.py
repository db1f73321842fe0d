"""Good examples first: how well a sentence serves in a dictionary, and the order of a sense's examples.

The criteria follow GDEX (Kilgarriff et al. 2008): a whole sentence of moderate length, in common words, that makes
sense without its neighbours.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from store.picks import Pick
from store.records import Context
from tagging.labels import Label

IDEAL_LENGTH = (8, 24)
REPEATED_SOURCE = 0.75
"""What an example's worth is multiplied by for each better one from the same document."""

_WORD = re.compile(r"[^\W\d_]+")
_WHOLE = re.compile(r"[\"'“‘¿¡]*[^\W\d_].*[^.][.!?][\"'”’]?", re.DOTALL)
_DEBRIS = re.compile(r"[\[\]{}<>|\\=_*#@^~\t\n\ufffd]|://|www\.|&\w+;|\.\.\.|…|\(\s*[,;)]|\s[,.;]|[A-Z]{5}")
_CLUTTER = re.compile(r"\d+|[(;:—–/“]|(?<!\S)\"(?=\w)")
# An opening word that points back at a sentence which the reader will not see.
_DANGLING = re.compile(
    r"\W*(?:he|she|it|they|his|her|its|their|this|these|that|those|such|both|another|others?|the (?:latter|former|same)"
    r"|and|but|or|so|then|thus|also|however|therefore|hence|instead|moreover|furthermore|meanwhile|nevertheless"
    r"|similarly|likewise|consequently|additionally|here|for (?:example|instance)|in (?:addition|contrast|this)"
    r"|as a result)\b",
    re.IGNORECASE,
)


def common_words(contexts: Sequence[Context]) -> set[str]:
    """The words that several of a noun's contexts use: its own plain vocabulary, in whatever language."""
    counts = Counter(word for context in contexts for word in set(_WORD.findall(context.text.lower())))
    needed = 2 + len(contexts) // 1000
    return {word for word, count in counts.items() if count >= needed}


def goodness(context: Context, common: set[str]) -> float:
    """From 0 to 1. Faults multiply, so that no virtue makes up for a grave one."""
    text = context.text.strip()
    words = _WORD.findall(text)
    if not words:
        return 0.0
    shortest, longest = IDEAL_LENGTH
    score = min(1.0, len(words) / shortest, longest / len(words)) ** 2
    if not _WHOLE.fullmatch(text) or words[0].islower():
        score *= 0.2
    if _DEBRIS.search(text) or text.count("(") != text.count(")") or sum(map(text.count, '"“”')) % 2:
        score *= 0.3
    if _DANGLING.match(text):
        score *= 0.5
    names = sum(not word.islower() for word in words[1:])
    rare = sum(len(word) > 4 and word not in common for word in words if word.islower())
    clutter = len(_CLUTTER.findall(text)) + max(0, text.count(",") - 2)
    repeats = text.lower().count(context.text[context.start : context.end].lower()) - 1
    return score * 0.9 ** (names + clutter + max(0, repeats)) * (1 - rare / len(words))


def best_first(labels: Iterable[Label], picks: Mapping[str, Pick], common: set[str]) -> list[Label]:
    """One sense's labels: pinned, then accepted, then the rest; each kind by worth, from varied documents."""

    def kind(label: Label) -> int:
        pick = picks.get(label.context.id)
        return 3 if pick is Pick.REJECTED else 2 if not label.accepted else 0 if pick is Pick.PINNED else 1

    rated = [(kind(label), goodness(label.context, common) * label.confidence**2, label) for label in labels]
    documents: Counter[int] = Counter()
    sentences: set[str] = set()
    ranks = {}
    for tier, worth, label in sorted(rated, key=lambda row: (row[0], -row[1])):
        context = label.context
        repeat = context.text in sentences
        ranks[context.id] = (tier, repeat, -worth * REPEATED_SOURCE ** documents[context.document])
        documents[context.document] += 1
        sentences.add(context.text)
    return sorted((label for *_, label in rated), key=lambda label: ranks[label.context.id])
