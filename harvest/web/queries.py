"""Search queries: the bare noun, and for each sense the words that set it apart."""

import re
from collections import Counter

from harvest.grammar import is_everyday, readings
from harvest.inflections import noun_forms
from store.records import Noun, Sense

_WORD = re.compile(r"[^\W\d_]{4,}")
_FIRST_WORDS = 30
"""A long definition drifts from its subject."""
# The words with which dictionaries define anything at all.
_DEFINING = re.compile(
    r"(?:anything|something|species|genus|genera|famil(?:y|ie)|kind|sort|variet(?:y|ie)|quality|thing|name|term|sense"
    r"|means|manner|purpose|allusion|resemblance|contrivance|appellation|especially|persona|acción|efecto|especie"
    r"|conjunto|cualquier|utiliza|sirve|tiene|entre|sobre|donde|generalmente|especialmente)s?"
)


def bare_query(noun: Noun) -> str:
    """Only letters and digits get through, so that no headword is read as a search operator."""
    words = " ".join(re.findall(r"[^\W_]+", noun.word))
    return f'"{words}"' if " " in words else words


def sense_queries(noun: Noun) -> dict[str, list[str]]:
    """For each living sense, a narrow query and a wider one to fall back on. All of a query's words must match."""
    senses = [sense for sense in noun.senses if "obsolete" not in sense.usage]
    clues = {sense.id: _clues(sense, noun) for sense in senses}
    spread = Counter(word.removesuffix("s") for words in clues.values() for word in words)
    queries = {}
    for sense, words in clues.items() if len(noun.senses) > 1 else ():
        best = sorted(words, key=lambda word: spread[word.removesuffix("s")] > 1)[:2]
        if best:
            queries[sense] = [" ".join([bare_query(noun), *best[:size]]) for size in range(len(best), 0, -1)]
    return queries


def _clues(sense: Sense, noun: Noun) -> list[str]:
    """The words of a definition that are worth searching for, best first."""
    text = " ".join([*sense.synonyms, sense.definition, *sense.examples]).lower()
    forms = noun_forms(noun)
    words = [w for w in dict.fromkeys(_WORD.findall(text)[:_FIRST_WORDS]) if not (w in forms or _DEFINING.fullmatch(w))]
    if noun.language != "en":
        return [word for word in words if len(word) > 4]
    # A noun that is rare but still in use says most. One that is not in use, like "Cheiroptera", finds nothing.
    rarity = {}
    for place, word in enumerate(filter(is_everyday, words)):
        tag, score = next(iter(readings(word).items()))
        if tag.startswith("NN"):
            rarity[word] = -max(score, -12.0) - 0.15 * place
    return sorted(rarity, key=rarity.__getitem__, reverse=True)
