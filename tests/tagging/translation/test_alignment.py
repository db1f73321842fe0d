"""Alignment, corrections, and each context's translation."""

import json

import pytest

from dictionaries.bilingual.formats import read_bilinguals
from dictionaries.loading import read_dictionaries, save_dictionaries
from dictionaries.reading import Skipped
from store.bilinguals import Bilingual, save_bilingual
from store.nouns import get_noun
from store.translations import CORRECTION, Translation, forget_corrections, save_translations
from tagging.api import open_lexicon
from tagging.encoder.reader import open_reader
from tagging.lexicon import Selection, read_lexicon
from tagging.run import tag_words
from tagging.settings import MethodName, Settings
from tagging.translation.glossary import Translator
from tagging.workbench.editing import Editor


def aligned(db, language="fr"):
    alignments = Translator(db, language).glossary(get_noun(db, "bat")).alignments
    return {key: [t.lemma for t in alignment.translations] for key, alignment in alignments.items()}


def chosen(db):
    (headword,) = read_lexicon(db, Selection(everything=True, language="fr"), print)
    return headword.chosen


def test_senses_get_their_words_with_gender_and_plural(db, bilingual):
    (headword,) = read_lexicon(db, Selection(language="fr"), print)
    animal, club, _ = headword.meanings
    assert animal.translations == (Translation("chauve-souris", "f", "chauves-souris"),)
    assert {*club.translations} == {Translation("batte", "f", "battes"), Translation("bâton", "m", "bâtons")}


def test_a_context_of_a_sense_that_the_inventory_lacks_gets_the_bilingual_one(db, bilingual, add_line):
    add_line("s1", "He went on a bat, drinking beer in every tavern, a true spree.")
    tag_words(db, ["bat"], Settings(MethodName.LESK))
    words = chosen(db)
    assert (words["a1"], words["s1"]) == ("chauve-souris", "beuverie")
    assert words["c1"] in ("batte", "bâton")


def test_alignment_follows_edits(db, bilingual):
    editor = Editor(db, "bat", "ann")
    spree = editor.split("club", "a spree of drinking beer")
    coin = editor.split("club", "an old silver coin")
    alignments = aligned(db)
    assert (alignments[spree.id], alignments[coin.id]) == (["beuverie"], [])


def test_a_correction_outlasts_reloading_and_follows_a_merge(db, bilingual):
    save_translations(db, "bat", "fr", CORRECTION, {"club": [Translation("raquette")]})
    save_bilingual(db, Bilingual("pocket", "en", "fr", bilingual))
    assert aligned(db)["club"] == ["raquette"]
    assert chosen(db)["c1"] == "raquette"
    save_translations(db, "bat", "fr", CORRECTION, {"animal": []})
    assert "a1" not in chosen(db)
    assert forget_corrections(db, "bat", "fr", "animal")
    Editor(db, "bat", "ann").merge(["animal", "club"])
    assert aligned(db) == {"animal": ["raquette"]}
    assert forget_corrections(db, "bat", "fr", "animal")
    assert "chauve-souris" in aligned(db)["animal"]


def test_a_table_can_name_the_sense(db, bat, tmp_path):
    (tmp_path / "own.csv").write_text("word,sense,translation,plural\nbat,animal,Fledermaus,Fledermäuse\n", "utf-8")
    save_bilingual(db, *read_bilinguals([tmp_path / "own.csv"], Skipped(), target="de"))
    assert aligned(db, "de") == {"animal": ["Fledermaus"], "club": []}


def test_the_command_shows_and_corrects(cli, bilingual):
    shown = cli("tag", "align", "bat", "--to", "fr").stdout
    assert "→ chauve-souris (f, chauves-souris)" in shown
    assert "beuverie" in shown.partition("Not aligned")[2]
    row = json.loads(cli("tag", "align", "bat", "club", "maillet:m", "--to", "fr", "--json").stdout)
    assert (row["origin"], row["translations"]) == (
        "person",
        [{"lemma": "maillet", "gender": "m", "plural": "maillets"}],
    )
    assert "no translation" in cli("tag", "align", "bat", "animal", "--none", "--to", "fr").stdout
    assert "Choose one with --to" in cli("tag", "align", "bat", status=1).stderr
    assert "It has animal, club" in cli("tag", "align", "bat", "wing", "aile", "--to", "fr", status=1).stderr
    assert "not a translation" in cli("tag", "align", "bat", "club", "batte:x", "--to", "fr", status=1).stderr


@pytest.mark.slow
def test_webster_with_wiktionary(db, shared, need):
    need(open_reader(db, "en"), "the encoder")
    volumes = [shared / f"data/webster/pg660-670/{number}.txt.gz" for number in (660, 661)]
    save_dictionaries(db, read_dictionaries(volumes, Skipped()))
    for bilingual in read_bilinguals(sorted((shared / "data/bilingual").glob("*.dsl.dz")), Skipped()):
        save_bilingual(db, bilingual)
    with open_lexicon(db.path) as lexicon:
        for to, expected in ("fr", "chauve-souris batte grue grue"), ("es", "murciélago bate grulla grúa"):
            words = lexicon.translations("bat", to=to) | lexicon.translations("crane", to=to)
            usual = [words[sense][0].lemma for sense in ("bat.2.1", "bat.1.1", "crane.1.1", "crane.1.2")]
            assert (usual, words["bat.1.2"]) == (expected.split(), ())
        english = [
            "He hit the ball with a wooden bat.",
            "The crane flew over the marsh.",
            "The bat flew from the cave.",
        ]
        spanish = ["Pegó la bola con un murciélago de madera.", "La grúa voló sobre el pantano.", "El murciélago voló."]
        repaired = [repair.text for repair in lexicon.repair(english, spanish, to="es")]
        assert repaired == ["Pegó la bola con un bate de madera.", "La grulla voló sobre el pantano.", spanish[2]]
