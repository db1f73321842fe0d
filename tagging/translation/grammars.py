"""What French and Spanish put round a noun, and how each such word agrees with it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from tagging.translation.inflection import Rules, plural_of, rewrite

Forms = tuple[str, ...]
"""Masculine singular, feminine singular, masculine plural, feminine plural."""


@dataclass(frozen=True)
class Grammar:
    language: str
    determiners: Sequence[Forms]
    quantifiers: Sequence[Forms]
    """Those that can stand before a determiner: tous les."""
    adjectives: Sequence[Forms]
    """Those that usually stand before the noun, or are irregular."""
    feminine: Rules
    """From an adjective's masculine."""
    adjective_ending: re.Pattern[str]
    """Of a masculine that is an adjective or a participle, whether or not a dictionary lists it."""
    contractions: Mapping[str, tuple[str, str]]
    full_forms: Mapping[str, str]
    """For each form that only sound calls for, a form that the tables have."""
    adapt: Callable[[str, str, str, bool], str]
    """A word's form, given the next word, the noun's gender, and whether that next word is the noun."""
    adverbs: frozenset[str]
    conjunctions: frozenset[str]
    prepositions: frozenset[str]
    copulas: frozenset[str]
    pronouns: Sequence[Forms]
    numerals: frozenset[str]

    def adjective_forms(self, masculine: str) -> Forms:
        feminine = rewrite(masculine, self.feminine)
        return masculine, feminine, plural_of(masculine, self.language), plural_of(feminine, self.language)


def _table(text: str) -> list[Forms]:
    """A row of two forms has regular plurals in -s."""
    rows = [tuple(row.split()) for row in text.split(",")]
    return [row if len(row) == 4 else (*row, *(form.removesuffix("s") + "s" for form in row)) for row in rows]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words in h from Latin and Greek have a mute one, and take elision. The others mostly do not: la hache, le héros.
_FRENCH_VOWEL = re.compile(
    r"(?!onz|oui)[aeiouàâéèêîôœ]|yeux|h(?:abi|alei|allu|alt[èé]r|ameç|armo|é[bcdlmps]|ér[éi][dt]|éroï|ét|e[bcux]|erb"
    r"|ermi|i(?:la|pp|ro|st|ver|bern)|o(?:lo|m[ém]|mi|mo|nn|no|r[ailmort]|s)|ô|u(?:il|is|ît|m)|y)"
)
_FRENCH_BEFORE_VOWEL = dict(
    pair.split(":") for pair in _words("le:l' la:l' de:d' que:qu' ce:cet ma:mon ta:ton sa:son")
) | {"beau": "bel", "nouveau": "nouvel", "vieux": "vieil", "fou": "fol"}


def _adapt_french(word: str, following: str, gender: str, is_noun: bool) -> str:
    is_plural = word == "vieux" and following.endswith(("s", "x"))
    return _FRENCH_BEFORE_VOWEL.get(word, word) if _FRENCH_VOWEL.match(following) and not is_plural else word


FRENCH = Grammar(
    "fr",
    _table(
        """le la les les, un une des des, ce cette ces ces, mon ma mes mes, ton ta tes tes, son sa ses ses,
        notre notre nos nos, votre votre vos vos, leur leur, quel quelle, aucun aucune, certain certaine,
        nul nulle, chaque chaque plusieurs plusieurs, quelque quelque"""
    ),
    _table("tout toute tous toutes"),
    _table(
        """beau belle beaux belles, nouveau nouvelle nouveaux nouvelles, vieux vieille vieux vieilles, fou folle,
        mou molle, grand grande, petit petite, gros grosse, bon bonne, mauvais mauvaise, long longue, joli jolie,
        haut haute, bas basse, seul seule, tel telle, meilleur meilleure, premier première, second seconde,
        dernier dernière, prochain prochaine, ancien ancienne, vrai vraie, faux fausse faux fausses, autre autre,
        même même, jeune jeune, propre propre, nombreux nombreuse nombreux nombreuses, blanc blanche, noir noire,
        vert verte, gris grise, brun brune, bleu bleue, lourd lourde, léger légère, franc franche, sec sèche,
        frais fraîche, doux douce doux douces, roux rousse roux rousses, épais épaisse, gras grasse, grec grecque,
        public publique, gentil gentille, bref brève, favori favorite, aigu aiguë, marron marron marron marron"""
    ),
    [
        (r"(compl|concr|discr|inqui|secr)et", r"\1ète"),
        (r"(?:(?<=e)|(?<=ei)|(?<=o)(?=n))([lnt])", r"\1\1e"),
        (r"er", "ère"),
        (r"(érieur|majeur|mineur)", r"\1e"),
        (r"(?<=[aciu])teur", "trice"),
        (r"eu[rx]", "euse"),
        (r"f", "ve"),
        (r"e?", "e"),
    ],
    re.compile(r"\w{2,}(?:é|eux|if|al|iel|ique|aire|able|ible)"),
    {"du": ("de", "le"), "au": ("à", "le")},
    {"l'": "le", "d'": "de", "qu'": "que", "cet": "ce", "bel": "beau", "nouvel": "nouveau", "vieil": "vieux"},
    _adapt_french,
    _words("très plus moins si trop assez bien peu aussi fort pas déjà encore toujours été"),
    _words("et ou mais"),
    _words("à de en dans par pour sur sous avec sans vers chez entre contre que qui dont où ne se a ont aux"),
    _words("est sont était étaient sera seront serait seraient fut furent soit été semble semblent reste devient"),
    _table(
        """il elle, lequel laquelle lesquels lesquelles, celui celle ceux celles, celui-ci celle-ci ceux-ci celles-ci,
        auquel laquelle auxquels auxquelles, duquel laquelle desquels desquelles"""
    ),
    _words("deux trois quatre cinq six sept huit neuf dix onze douze vingt trente cent mille"),
)

_STRESSED_A = re.compile(r"h?(?:á|a[iu]?[^aeiouáéíóú]+[iu]?[aeo]$)")
_BEFORE_STRESSED_A = {"la": "el", "una": "un", "alguna": "algún", "ninguna": "ningún"}
_SHORTENED = {"bueno": "buen", "malo": "mal", "primero": "primer", "tercero": "tercer"}


def _adapt_spanish(word: str, following: str, gender: str, is_noun: bool) -> str:
    if word == "y" and re.match(r"h?[ií](?![aeou])", following):
        return "e"
    if word == "o" and re.match(r"h?[oó]", following):
        return "u"
    if gender == "f" and is_noun and _STRESSED_A.match(following):
        return _BEFORE_STRESSED_A.get(word, word)
    return _SHORTENED.get(word, word)


SPANISH = Grammar(
    "es",
    _table(
        """el la los las, un una unos unas, este esta estos estas, ese esa esos esas, aquel aquella aquellos aquellas,
        mi mi, tu tu, su su, nuestro nuestra, vuestro vuestra, cuyo cuya, algún alguna algunos algunas,
        ningún ninguna ningunos ningunas, cada cada cada cada, cualquier cualquier cualesquiera cualesquiera,
        cuánto cuánta, tanto tanta, dicho dicha, vario varia, ambos ambas, qué qué qué qué"""
    ),
    _table("todo toda"),
    _table(
        """bueno buena, malo mala, primero primera, segundo segunda, tercero tercera, último última, otro otra,
        mismo misma, mucho mucha, poco poca, demasiado demasiada, cierto cierta, nuevo nueva, viejo vieja,
        pequeño pequeña, gran gran grandes grandes, grande grande, propio propia, próximo próxima, único única,
        alto alta, bajo baja, largo larga, corto corta, antiguo antigua, blanco blanca, negro negra, rojo roja,
        amarillo amarilla, roto rota, hecho hecha, abierto abierta, escrito escrita, muerto muerta, puesto puesta,
        visto vista, mío mía, tuyo tuya, suyo suya, español española españoles españolas,
        mejor mejor mejores mejores, peor peor peores peores, mayor mayor mayores mayores"""
    ),
    [(r"o", "a"), (r"(?<=[dt]or)", "a"), (r"(?<!cort)és", "esa"), (r"án", "ana"), (r"(?<!marr)ón", "ona")],
    re.compile(r"\w{2,}(?:ado|[ií]do|oso|ivo|ble|al)|\w*[áéíóú]\w*(?:ico|imo)"),
    {"del": ("de", "el"), "al": ("a", "el")},
    {short: full for full, short in _SHORTENED.items()} | {"e": "y", "u": "o"},
    _adapt_spanish,
    _words("muy más menos tan bastante bien no ya aún todavía siempre sido siendo"),
    _words("y o pero"),
    _words("a de en con sin por para sobre bajo entre contra hacia hasta desde tras como que se lo ha había no cuando"),
    _words("es son era eran fue fueron será serán sea sido ser está están estaba estaban estuvo parece parecen queda"),
    _table("él ella ellos ellas, éste ésta éstos éstas"),
    _words("dos tres cuatro cinco seis siete ocho nueve diez once doce veinte treinta cien mil"),
)

GRAMMARS = {"fr": FRENCH, "es": SPANISH}
