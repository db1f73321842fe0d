from dataclasses import replace

import pytest

from store.answers import load_answers, save_answers
from store.contexts import save_contexts
from store.dictionaries import use_dictionary
from store.errors import InputError, UnknownWordError
from store.nouns import find_noun, get_noun, list_nouns, other_entries, save_nouns
from store.records import Answer, Context, Document, Noun, Phrase, Quotation, Reference, Sense, Verdict
from store.status import read_status

CLUB, MAMMAL = Sense("1", "A club."), Sense("2", "A mammal.")
BAT = Noun("bat", (CLUB, MAMMAL))
ANSWER = Answer("c", Verdict.SENSE, "2")


@pytest.fixture
def answered(db):
    save_nouns(db, "mine", "en", [BAT])
    save_contexts(db, "d", Document("d"), [Context("c", "bat", "A bat flew.", 2, 5)])
    save_answers(db, "bat", [ANSWER])
    return db


def test_a_noun_comes_back_as_it_was_saved(db):
    sense = Sense("x", "Él.", ("Art",), ("rare",), ("e",), (Quotation("q", "a"),), ("s",), ("r",), 2, 0)
    noun = Noun("Río", (sense, CLUB), ("ríos",), ("rio",), (Phrase("p", "d"),), "mine", "es")
    save_nouns(db, "mine", "es", [noun])
    assert find_noun(db, " RÍO ") == noun
    assert [*list_nouns(db, ambiguous=True)] == [replace(noun, senses=())]


@pytest.mark.parametrize("order", [1, -1])
def test_parts_give_the_same_noun_in_any_order(db, order):
    for part, sense in [("a", CLUB), ("b", MAMMAL), ("a", CLUB)][::order]:
        save_nouns(db, "mine", "en", [Noun("bat", (sense,), plurals=(part,))], part=part, whole=True)
    assert (find_noun(db, "bat").senses, find_noun(db, "bat").plurals) == ((CLUB, MAMMAL), ("a", "b"))
    assert read_status(db).polysemous_nouns == 1


def test_the_first_dictionary_is_used_until_another_is_chosen(answered):
    save_nouns(answered, "theirs", "en", [Noun("bat", (CLUB,)), Noun("bow", (CLUB,))])
    assert [(noun.word, noun.dictionary) for noun in list_nouns(answered)] == [("bat", "mine"), ("bow", "theirs")]
    assert [noun.dictionary for noun in other_entries(answered, "bat")] == ["theirs"]
    assert use_dictionary(answered, "the") == ("theirs", 1)
    save_nouns(answered, "mine", "en", [BAT], whole=True)
    assert (find_noun(answered, "bat").dictionary, load_answers(answered, "bat")) == ("theirs", {})
    use_dictionary(answered, "mine", ["Bat"])
    assert load_answers(answered, "bat") == {"c": ANSWER}


def test_a_lost_sense_or_word_returns_with_its_answers(answered):
    changes = save_nouns(answered, "mine", "en", [Noun("bat", (CLUB,))], whole=True)
    assert (changes.answered_retired, find_noun(answered, "bat").senses) == (["2"], (CLUB,))
    save_nouns(answered, "mine", "en", [Noun("bow", (CLUB,))], whole=True)
    assert (find_noun(answered, "bat"), read_status(answered).nouns) == (None, 1)
    save_nouns(answered, "mine", "en", [BAT], whole=True)
    assert load_answers(answered, "bat") == {"c": ANSWER}


def test_rewording_is_reported_and_renumbering_refused(answered):
    with pytest.raises(InputError, match="changed ids"):
        save_nouns(answered, "mine", "en", [Noun("bat", (replace(MAMMAL, id="1"), replace(CLUB, id="2")))])
    assert find_noun(answered, "bat").senses == BAT.senses
    changes = save_nouns(answered, "mine", "en", [Noun("bat", (CLUB, Sense("2", "A flying mammal.")))])
    assert changes.answered_reworded == ["2"]


@pytest.mark.parametrize(
    ("reference", "definition"),
    [
        (Reference("bat", "2"), "See it: A mammal."),
        (Reference("bat"), "See it: A club. / A mammal."),
        (Reference("bat", phrase="bat tick"), "See it: an insect."),
        (Reference("flitter"), "See it: A mammal."),
        (Reference("round"), "See it."),
        (Reference("nothing"), "See it."),
    ],
)
def test_references_are_followed_once_their_target_is_loaded(db, reference, definition):
    save_nouns(db, "mine", "en", [Noun("it", (Sense("it.1.1", "See it.", see=reference),))], part="i")
    senses = (replace(CLUB, id="bat.1.1"), replace(MAMMAL, id="bat.1.2"))
    targets = [
        Noun("bat", senses, phrases=(Phrase("bat tick", "an insect."),)),
        Noun("flitter", (Sense("f", "See Bat, 2.", see=Reference("bat", "2")),)),
        Noun("round", (Sense("r", "See It.", see=Reference("it")),)),
    ]
    save_nouns(db, "mine", "en", targets, part="b")
    assert find_noun(db, "it").senses[0].definition == definition


def test_variants_resolve_and_near_misses_get_suggestions(db):
    save_nouns(db, "mine", "en", [BAT, Noun("mouse", (CLUB,), plurals=("mice",), variants=("mous", "bat"))])
    assert (get_noun(db, "Mous").word, get_noun(db, "mouse").variants) == ("mouse", ("mous",))
    for word, advice in [("batt", 'Did you mean "bat"'), ("mice", 'Did you mean "mouse"'), ("zebra", "harvest mrd")]:
        with pytest.raises(UnknownWordError, match=advice):
            get_noun(db, word)
