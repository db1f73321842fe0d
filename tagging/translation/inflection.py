"""The plural and gender of a French or Spanish noun, where the dictionary does not state them."""

import re
from collections.abc import Sequence

Rules = Sequence[tuple[str, str]]
"""The first pattern that matches the end of a word is replaced."""

_PLAIN, _MARKED = str.maketrans("áéíóú", "aeiou"), str.maketrans("aeiou", "áéíóú")
_FRENCH: Rules = [
    (r"(?<=[sxz])", ""),
    (r"^œil|^oeil", "yeux"),
    (r"^ciel", "cieux"),
    (r"^(b|cor|ém|soupir|trav|vitr)ail", r"\1aux"),
    (r"^(bal|cal|carnaval|chacal|festival|narval|pal|récital|régal|banal|fatal|natal|naval)", r"\1s"),
    (r"al", "aux"),
    (r"^(bleu|pneu|émeu|landau|sarrau)", r"\1s"),
    (r"(au|eu|œu|^(?:bij|caill|ch|gen|hib|jouj|p)ou)", r"\1x"),
    (r"", "s"),
]
_FRENCH_VERBS = re.compile(
    r"abat|aide|brise|cache|casse|chasse|chauffe|compte|coupe|couvre|croque|cure|essuie|garde|gratte|lance|lave|monte"
    r"|ouvre|pare|passe|perce|pèse|porte|presse|remonte|serre|taille|tire|tourne|trouble"
)
_FRENCH_PREFIXES = re.compile(r"après|arrière|avant|contre|demi|ex|haut|mi|non|post|sans|sous|vice|\w+[io]")
_LINKS = {
    "fr": re.compile(r"[ -](?:(?:à|aux?|de|des|du|en|par|pour|sans|sous|sur)[ -]|d')"),
    "es": re.compile(r" (?:al?|con|del?|en|para|por|sin|sobre) "),
}
_GENDERS = {
    "fr": {"f": r"[ts]ion|[aeu]nce|ette|esse|ure|ie|ité|euse|trice|ière", "m": r"ment|isme|age|eau|oir|ier|et|teur"},
    "es": {"f": r"[cs]ión|[dt]ad|tud|umbre|[^mt]a", "m": r"[^t]o|[ae]nto|aje|[dt]or"},
}
_SHORTEST = 6
"""The endings mislead in short words: la page, el día, la mano."""


def rewrite(word: str, rules: Rules) -> str:
    for pattern, replacement in rules:
        if found := re.search(f"(?:{pattern})$", word):
            return word[: found.start()] + found.expand(replacement)
    return word


def plural_of(lemma: str, language: str) -> str:
    """Empty in a language that has no rules here. What follows a preposition stays: pommes de terre."""
    if language not in _LINKS or not lemma[-1].islower():
        return ""
    link = _LINKS[language].search(lemma)
    head, tail = (lemma[: link.start()], lemma[link.start() :]) if link else (lemma, "")
    inflect = _french_plural if language == "fr" else _spanish_plural
    return " ".join(map(inflect, head.split())) + tail


def likely_gender(lemma: str, language: str) -> str:
    """The gender that the ending of a simple word all but settles; else empty."""
    if len(lemma) < _SHORTEST or not lemma.isalpha():
        return ""
    endings = _GENDERS.get(language, {})
    return next((gender for gender, ending in endings.items() if re.search(f"(?:{ending})$", lemma)), "")


def _french_plural(word: str) -> str:
    first, hyphen, rest = word.partition("-")
    if not hyphen:
        return rewrite(word, _FRENCH)
    is_fixed = _FRENCH_VERBS.fullmatch(first) or _FRENCH_PREFIXES.fullmatch(first)
    return f"{first if is_fixed else _french_plural(first)}-{_french_plural(rest)}"


def _spanish_plural(word: str) -> str:
    syllables = [*re.finditer(r"[iuü]?[aeoáéó][iu]?|[iu]?[iuíú]", word)]
    if word == "carácter":
        return "caracteres"
    if not syllables or word[-1] in "aeiouáéó":
        return f"{word}s"
    if word[-1] == "z":
        return f"{word[:-1]}ces"
    last = syllables[-1]
    if word[-1] in "ns" and not last[0].isascii():  # canciones; but in países the accent parts two vowels
        is_hiatus = last[0] in "íú" and word[last.start() - 1] in "aeo"
        return f"{word if is_hiatus else word[: last.start()] + word[last.start() :].translate(_PLAIN)}es"
    if word[-1] in "sx" and len(syllables) > 1:
        return word
    if word[-1] == "n" and len(syllables) > 1 and word.isascii():  # órdenes: the stress stays, and needs an accent
        place = syllables[-2].start() + max(0, *map(syllables[-2][0].find, "aeo"))
        return f"{word[:place]}{word[place].translate(_MARKED)}{word[place + 1 :]}es"
    return word + ("es" if re.search(r"[aeiouáéíóú][djlnrsxy]$|[íú]$", word) else "s")
