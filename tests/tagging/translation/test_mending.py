"""Plurals, and agreement round a replaced noun."""

import re

import pytest

from store.bilinguals import Equivalent
from tagging.translation.inflection import likely_gender, plural_of
from tagging.translation.mending import Swap, mend

ADJECTIVES = {"neuf", "cruel", "protecteur", "limpio", "trabajador", "frío", "azul"}


def swap(language, text, old, new):
    """`text` has the noun in brackets; `old` and `new` are a lemma and its gender."""
    nouns = [Equivalent(n[:-2], n[-1].strip("?"), plural_of(n[:-2], language)) for n in (old, new)]
    start, end, text = text.index("["), text.index("]") - 1, re.sub(r"[][]", "", text)
    mended = mend(text, Swap(start, end, *nouns, False), language, ADJECTIVES.__contains__, (0, len(text)))
    return text[: mended.start] + mended.phrase + text[mended.end :], [flag.split('"')[1] for flag in mended.flags]


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("Le [ressort] dort.", "ressort m", "source f", "La source dort."),
        ("près du petit [banc] vert", "banc m", "rive f", "près de la petite rive verte"),
        ("Il va à la [rive].", "rive f", "banc m", "Il va au banc."),
        ("De la [rive], on voit", "rive f", "banc m", "Du banc, on voit"),
        ("Au [nœud]", "nœud m", "arc m", "À l'arc"),
        ("la corde de l’[arc] neuf", "arc m", "proue f", "la corde de la proue neuve"),
        ("la pointe de l'[arc]", "arc m", "nœud m", "la pointe du nœud"),
        ("L'[arc] casse", "arc m", "proue f", "La proue casse"),
        ("un tir de [proue]", "proue f", "arc m", "un tir d'arc"),
        ("pas d'[arc]", "arc m", "proue f", "pas de proue"),
        ("cette belle [proue]", "proue f", "arc m", "ce bel arc"),
        ("cette [proue]", "proue f", "arc m", "cet arc"),
        ("sa [balance]", "balance f", "échelle f", "son échelle"),
        ("mon [échelle]", "échelle f", "balance f", "ma balance"),
        ("l'[outil]", "outil m", "hache f", "la hache"),
        ("le [pétrole]", "pétrole m", "huile f", "l'huile"),
        ("aux [bâtons] cassés et très lourds", "bâton m", "batte f", "aux battes cassées et très lourdes"),
        ("tous les deux vieux [bâtons]", "bâton m", "chauve-souris f", "toutes les deux vieilles chauves-souris"),
        ("des [cas] cruels", "cas m", "affaire f", "des affaires cruelles"),
        ("un [cas] protecteur", "cas m", "affaire f", "une affaire protectrice"),
        ("un très grand [bâton] rouge", "bâton m", "batte f", "une très grande batte rouge"),
        ("la porte du [banc] ouverte", "banc m", "rive f", "la porte de la rive ouverte"),
        ("LE [BANC]", "banc m", "rive f", "LA RIVE"),
    ],
)
def test_french(text, old, new, expected):
    assert swap("fr", text, old, new)[0] == expected


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("con un [murciélago] de madera", "murciélago m", "bate m", "con un bate de madera"),
        ("La [grúa] voló", "grúa f", "grulla f", "La grulla voló"),
        ("cerca del [banco] frío", "banco m", "orilla f", "cerca de la orilla fría"),
        ("Fue a la [orilla].", "orilla f", "banco m", "Fue al banco."),
        ("De la primera [orilla]", "orilla f", "banco m", "Del primer banco"),
        ("un buen [banco] azul", "banco m", "orilla f", "una buena orilla azul"),
        ("todos estos [bancos] rotos y muy viejos", "banco m", "orilla f", "todas estas orillas rotas y muy viejas"),
        ("del [brazo] usado", "brazo m", "arma f", "del arma usada"),
        ("un [brazo] nuevo", "brazo m", "arma f", "un arma nueva"),
        ("el nuevo [brazo]", "brazo m", "arma f", "la nueva arma"),
        ("el [arma] blanca", "arma f", "rama f", "la rama blanca"),
        ("los [brazos]", "brazo m", "arma f", "las armas"),
        ("las [facturas] aprobadas", "factura f", "proyecto de ley m", "los proyectos de ley aprobados"),
        ("casas y [plantas]", "planta f", "industria f", "casas e industrias"),
        ("el [topo] trabajador", "topo m", "peca f", "la peca trabajadora"),
    ],
)
def test_spanish(text, old, new, expected):
    assert swap("es", text, old, new) == (expected, [])


@pytest.mark.parametrize(
    ("language", "text", "old", "new", "flagged"),
    [
        ("fr", "Le [bâton] est très lourd.", "bâton m", "batte f", ["lourd"]),
        ("fr", "Le [bâton] a été cassé, et il traîne.", "bâton m", "batte f", ["cassé", "il"]),
        ("fr", "le [bâton] avec lequel elle joue", "bâton m", "batte f", ["lequel"]),
        ("fr", "un des [bâtons]", "bâton m", "batte f", ["un"]),
        ("fr", "Le [bâton] est lourd.", "bâton m", "club m", []),
        ("fr", "Le [bâton] est rouge.", "bâton m", "batte f", []),
        ("es", "un [banco] de arena mojado", "banco m", "orilla f", ["mojado"]),
        ("es", "La [grúa] limpia el puerto.", "grúa f", "barco m", ["limpia"]),
        ("es", "uno de los [bancos]", "banco m", "orilla f", ["uno"]),
        ("es", "el [banco] del que vino", "banco m", "orilla f", ["del"]),
        ("es", "el extraordinariamente [banco]", "banco m", "orilla f", ["el"]),
        ("es", "el [banco]", "banco m", "zoco ?", ["zoco"]),
    ],
)
def test_what_cannot_be_mended_is_flagged_and_left(language, text, old, new, flagged):
    mended, flags = swap(language, text, old, new)
    assert flags == flagged
    assert all(word in mended for word in flagged)


def test_another_language_gets_the_noun_and_a_flag():
    assert swap("de", "mit der [Fledermaus]", "Fledermaus f", "Schläger m") == ("mit der Schläger", ["de"])


@pytest.mark.parametrize(
    ("language", "pairs"),
    [
        ("fr", "batte battes,cheval chevaux,bal bals,travail travaux,rail rails,jeu jeux,pneu pneus,genou genoux"),
        ("fr", "nez nez,œil yeux,chauve-souris chauves-souris,tire-bouchon tire-bouchons,arc-en-ciel arcs-en-ciel"),
        ("es", "bate bates,pez peces,canción canciones,país países,orden órdenes,mes meses,crisis crisis,rey reyes"),
        ("es", "árbol árboles,club clubs,interés intereses,volumen volúmenes,tren trenes,sofá sofás"),
    ],
)
def test_plurals(language, pairs):
    expected = dict(pair.split() for pair in pairs.split(","))
    assert {lemma: plural_of(lemma, language) for lemma in expected} == expected


def test_a_gender_is_guessed_only_from_a_telling_ending():
    assert [likely_gender(word, "fr") for word in ("nation", "fromage", "page", "livre")] == ["f", "m", "", ""]
    assert [likely_gender(word, "es") for word in ("ciudad", "problema", "mano", "camino")] == ["f", "", "", "m"]
