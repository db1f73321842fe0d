"""The written forms of a noun."""

import re
from collections.abc import Iterator

from store.records import Noun, word_key

# The longest match at the end of the word, and of those the first, is replaced by each ending.
# A form that the language lacks does no harm: no text has it.
_ENGLISH = [
    (r"(?<=\b[ml])ouse|(?<=dorm|titm|oodl)ouse", ("ice", "ouses")),
    (r"(?<=g)oose", ("eese", "ooses")),
    (r"(?<=f)oot", ("eet",)),
    (r"(?<=t)ooth", ("eeth",)),
    (r"(?<!\bo)man", ("men", "mans")),
    (r"(?<=child)", ("ren",)),
    (r"(?<=\box)", ("en",)),
    (r"\bperson", ("persons", "people")),
    (r"(?<=\bdi)e", ("es", "ce")),
    (r"(?<=\bpen)ny", ("nies", "ce")),
    (r"(?<=kni|.wi)fe|(?<=\bli|\bwi)fe", ("ves",)),
    (r"(?<=al|el|ol|ar)f|(?<=lea|loa|hea|hie|hoo)(?<!chie)f", ("ves", "fs")),
    (r"(?<=.[sx])is", ("es",)),
    (r"(?<=gen|orp)us", ("era", "ora", "uses")),
    (r"(?<=...[^aou])us", ("i", "uses")),
    (r"(?<=...[il])um|(?<=dat|rat|ctr|xim|nim|ant)um|(?<=omen|teri)on", ("a", "ums")),
    (r"(?<=ind|ert|ort|cod)ex|(?<=end|atr)ix", ("ices", "exes", "ixes")),
    (r"(?<=ul|nn|rv|lg|br)a", ("ae", "as")),
    (r"(?<=eau)", ("x", "s")),
    (r"(?<=[^aeiou])y|(?<=qu)y", ("ies",)),
    (r"(?<=ch)", ("es", "s")),
    (r"(?<=z)", ("es", "zes")),
    (r"(?<=[sx])|(?<=sh)", ("es",)),
    (r"(?<=..[^aeiou]o)", ("s", "es")),
    (r"", ("s",)),
]
_SPANISH = [
    (r"z", ("ces",)),
    (r"(?<=[íúy])", ("es", "s")),
    (r"(?<=[aeiouáéó])", ("s",)),
    # A final stress needs no accent in the plural (corazones), unless the accent parts two vowels (países).
    *[(f"{marked}{last}", (f"{plain}{last}es",)) for marked, plain in ("áa", "ée", "óo") for last in "ns"],
    *[(f"(?<![aeo]){marked}{last}", (f"{plain}{last}es",)) for marked, plain in ("íi", "úu") for last in "ns"],
    (r"", ("es", "s")),
]
_STRESS = str.maketrans("aeiou", "áéíóú")
_LINK = re.compile(r"[ -](?:of|in|at|de|del)[ -]")


def _compile(rules: list[tuple[str, tuple[str, ...]]]) -> tuple[re.Pattern[str], list[tuple[str, ...]]]:
    return re.compile("|".join(f"((?:{pattern})$)" for pattern, _ in rules)), [endings for _, endings in rules]


_RULES = {"en": _compile(_ENGLISH), "es": _compile(_SPANISH)}


def noun_forms(noun: Noun) -> set[str]:
    """The lemma, the plurals that the dictionary states, and those that the language's rules give; in lower case."""
    return {noun.word, *map(word_key, noun.plurals), *_plurals(noun.word, noun.language)}


def searched_forms(noun: Noun) -> set[str]:
    """`noun_forms`, and the same of its other spellings."""
    variants = [*map(word_key, noun.variants)]
    return noun_forms(noun).union(variants, *(_plurals(variant, noun.language) for variant in variants))


def rival_singulars(form: str) -> tuple[str, str] | None:
    """The two English words that `form` could be the plural of, the regular first: leave and leaf, base and basis."""
    if form.endswith(("ses", "xes")):
        return form[:-1], f"{form[:-2]}is"
    if form.endswith("ves"):
        return next(((form[:-1], w) for w in (f"{form[:-3]}f", f"{form[:-3]}fe") if form in _plurals(w, "en")), None)
    return None


def _plurals(word: str, language: str) -> Iterator[str]:
    if language not in _RULES:
        return
    if link := _LINK.search(word):  # coats of arms, ojos de buey
        yield from (head + word[link.start() :] for head in _plurals(word[: link.start()], language))
    elif language == "es" and " " in word:  # cajas fuertes, hombres rana
        head, _, rest = word.partition(" ")
        yield from (f"{a} {b}" for a in _plurals(head, language) for b in (rest, *_plurals(rest, language)))
    else:
        pattern, endings = _RULES[language]
        match = pattern.search(word, max(0, len(word) - 6))
        if match and match.lastindex:
            yield from (word[: match.start()] + ending for ending in endings[match.lastindex - 1])
        if language == "es" and (stressed := re.search(r"[aeiou](?=[^aeiouáéíóú]+en$)", word)):  # imágenes
            yield f"{word[: stressed.start()]}{stressed[0].translate(_STRESS)}{word[stressed.end() :]}es"
