import pytest
from hypothesis import given
from hypothesis import strategies as st

from harvest.inflections import noun_forms
from harvest.occurrences import NounFinder
from store.records import Noun

ENGLISH = NounFinder(
    Noun(word, ()) for word in ("bat", "bank", "crane", "mouse", "spring", "sea bass", "don", "physic")
)
SPANISH = NounFinder(Noun(word, (), language="es") for word in ("programa", "órgano", "partido", "corona"))


def marked(text, finder=ENGLISH):
    """`text` with <nouns> and {names} marked."""
    for found in reversed(finder.find(text)):
        left, right = "{}" if found.context.is_name else "<>"
        text = f"{text[: found.start]}{left}{text[found.start : found.end]}{right}{text[found.end :]}"
    return text


def plain(text):
    return text.translate(str.maketrans("", "", "<>{}"))


@pytest.mark.parametrize(
    "expected",
    [
        "The <bat>'s wing and the <bats>’ cave frightened two <mice>.",
        "He bats left-handed, and they spring to their feet.",
        "A player bats at home plate. The plane banks sharply. Players bat in a fixed order.",
        "When a player bats, he wears a helmet.",
        "The fruit <bats> in the cave are asleep. The fruit <bats> from the cave fly out.",
        "She chose to bat first with a borrowed <bat>.",
        "We caught two <sea basses> and a <sea\nbass>.",
        "A bat-eared fox, a wombat, bat.exe and example.org/bank don't count.",
        "😀 <Bats>[1] roost here.",
        "The World {Bank} lent nothing to the <bank> in the West {Bank}.",
        "{Bank} of England notes fell. <Banks> lend money.",
        "{Crane} said that the <crane> was safe.",
        "Stephen {Crane} was poor. {Crane} lived in Sussex.",
        "General Nathaniel P. {Banks} marched south.",
        'She shouted, "<Spring> is here!"',
        "THE <BAT> FLEW AWAY.",
        "She studied physics and took a <physic>.",
        "They sell {BAT} shares.",
    ],
)
def test_english(expected):
    assert marked(plain(expected)) == expected


@pytest.mark.parametrize(
    "expected",
    [
        "¿Viste el <programa>? Los <órganos> no suenan.",
        "El canal programa una película y se corona campeón.",
        "El tren ha partido antes del <partido>.",
        "<Órganos> así no los compra el {Partido} Verde.",
    ],
)
def test_spanish(expected):
    assert marked(plain(expected), SPANISH) == expected


def test_a_headword_that_is_a_name_is_flagged_only_within_a_longer_one():
    expected = "They sailed to <Java> and crossed the {Java} Sea."
    assert marked(plain(expected), NounFinder([Noun("Java", ())])) == expected


def test_a_context_has_its_tidied_sentence_and_the_neighbours():
    (found,) = ENGLISH.find("Dusk fell.[1] Soon[2] a  bat\nflew out. We ran. It was late.")
    context = found.context
    assert (context.before, context.text, context.after) == ("Dusk fell.", "Soon a bat flew out.", "We ran.")
    assert (context.start, context.end) == (7, 10)


@pytest.mark.parametrize(
    ("language", "pairs"),
    [
        ("en", "mouse:mice goose:geese foot:feet chairman:chairmen child:children ox:oxen knife:knives leaf:leaves"),
        ("en", "body:bodies key:keys match:matches box:boxes hero:heroes basis:bases radius:radii index:indices"),
        ("en", "medium:media formula:formulae die:dice house:houses chief:chiefs coat_of_arms:coats_of_arms"),
        ("es", "banda:bandas canal:canales luz:luces corazón:corazones país:países jardín:jardines ley:leyes"),
        ("es", "imagen:imágenes interés:intereses caja_fuerte:cajas_fuertes ojo_de_buey:ojos_de_buey"),
    ],
)
def test_plurals(language, pairs):
    for pair in pairs.split():
        lemma, plural = pair.replace("_", " ").split(":")
        assert plural in noun_forms(Noun(lemma, (), language=language))


def test_the_dictionary_adds_plurals_and_rules_add_no_other_word():
    assert "cherubim" in noun_forms(Noun("cherub", (), plurals=("Cherubim",)))
    assert noun_forms(Noun("bat", ())) == {"bat", "bats"}


@given(st.lists(st.sampled_from(["bat", "Mice", "the", " ", " ", ". ", "\n", "[1]", "()", "İ", "😀", "-", "\0", "\t"])))
def test_offsets_mark_the_same_word_in_the_text_and_in_the_sentence(pieces):
    text = "".join(pieces)
    for found in ENGLISH.candidates(text):
        context = found.context
        assert text[found.start : found.end] == context.text[context.start : context.end]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The horse ate the oats, and the news of physics.", ["oat"]),
        ("The leaves fell while he was on leave.", ["leaf", "leave"]),
        ("He stole two bases.", ["base"]),
        ("A space has a basis. All of its bases are equal.", ["basis", "basis"]),
        ("The colours of one color.", ["color", "color"]),
    ],
)
def test_a_form_counts_for_the_one_noun_it_belongs_to(text, expected):
    nouns = [Noun(word, ()) for word in ("oat", "new", "physic", "leaf", "leave", "base", "basis")]
    found = NounFinder([*nouns, Noun("color", (), variants=("colour",))]).find(text)
    assert [occurrence.context.word for occurrence in found] == expected
