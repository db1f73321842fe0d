import json

import pytest
from lxml import etree

from store.contexts import count_contexts
from store.database import open_database
from store.errors import InputError
from store.nouns import get_noun, save_nouns
from store.records import Noun, Phrase, Sense
from store.translations import load_stated
from tagging.starter import open_starter
from tagging.text import tag_text

pytest_plugins = ["tests.mediawiki"]


def test_the_starter_builds_a_whole_lexicon_apart_from_the_users_data(db, bat, cli, tmp_path):
    before = count_contexts(db)
    root = etree.fromstring(cli("tag", "build", "--starter", "--to", "fr", "--method", "lesk").stdout.encode())
    assert (len(root), len(root.findall("poly/meaning/trans[@gender][@plural]"))) == (20, 50)
    mammal = root.find("poly/meaning[@id='bat.animal']")
    assert mammal.findtext("trans") == "chauve-souris"
    assert "Thousands of bats fly out of the cave every evening at dusk." in mammal.xpath("ex/text()")
    assert count_contexts(db) == before
    with open_database(tmp_path / "starter.db") as starter:
        for word, count in count_contexts(starter).items():
            senses = get_noun(starter, word).senses
            assert count >= 7 * len(senses)
            assert load_stated(starter, word, "es").keys() == {sense.id for sense in senses}
    assert "It has bank, bark" in cli("tag", "build", "--starter", "dog", status=1).stderr


def test_the_starter_leaves_a_database_of_that_name_alone(tmp_path):
    with open_database(tmp_path / "starter.db", create=True) as mine:
        save_nouns(mine, "mine", "en", [Noun("dog", (Sense("1", "a pet"),))])
    with pytest.raises(InputError, match="your own data"), open_starter(tmp_path / "lexicon.db"):
        pass


def test_a_build_from_files_and_again_from_what_is_stored(cli, tmp_path):
    (tmp_path / "senses.tsv").write_text("word\tid\tdefinition\nbat\ta\ta cave mammal\nbat\tc\ta stick\nowl\to\ta bird")
    (tmp_path / "notes.txt").write_text("A bat is a mammal that lives in a cave. The stick was a bat.")
    sources = ["--dictionary", "senses.tsv", "--corpus", "notes.txt", "--method", "lesk"]
    assert 'Did you mean "bat"' in cli("tag", "build", "batt", *sources, status=1).stderr
    first = cli("tag", "build", "bat", "owl", *sources, "-o", "out.xml")
    assert "owl: not found" in first.stderr
    assert etree.parse(tmp_path / "out.xml").xpath("poly/noun/text()") == ["bat"]
    assert cli("tag", "build").stdout == (tmp_path / "out.xml").read_text()


@pytest.mark.slow
def test_a_build_goes_to_the_wiki_only_for_a_word_without_contexts(db, cli, mediawiki):
    save_nouns(db, "mine", "en", [Noun("crane", (Sense("bird", "a tall bird"), Sense("machine", "a lifting machine")))])
    build = ["tag", "build", "crane", "--endpoint", mediawiki.endpoint, "--contact", "me@example.org"]
    first, again = cli(*build, "--method", "lesk"), cli(*build)
    assert count_contexts(db)["crane"] > 5
    assert ("pages read" in first.stderr, "pages read" in again.stderr) == (True, False)
    assert first.stdout == again.stdout


def test_a_text_is_labelled_and_not_stored(db, bat):
    save_nouns(db, "pocket", "en", [Noun("cave", (Sense("1", "a hole"),))])
    text = "He bats first.  Two bats left the cave to hunt insects.\n\nThe player dropped the bat. We met at Bat Lodge."
    tagged = tag_text(db, text)
    assert [(text[found.start : found.end], label.sense.id) for found, label in tagged[:2]] == [
        ("bats", "animal"),
        ("bat", "club"),
    ]
    assert [(label.context.is_name, label.accepted) for _, label in tagged[2:]] == [(True, False)]
    assert count_contexts(db) == {"bat": 8}


def test_a_phrase_in_a_text_is_not_accepted_for_a_plain_sense(db, bat):
    save_nouns(db, "pocket", "en", [Noun("bat", bat.senses, phrases=(Phrase("bat tick"),))])
    ((_, label),) = tag_text(db, "The bat tick hunts insects in a cave.")
    assert (label.phrase.text, label.accepted) == ("bat tick", False)


def test_a_text_comes_as_an_argument_a_file_or_input(bat, cli, tmp_path):
    text = "The bat flew from its cave"
    (tmp_path / "note.txt").write_text(text, encoding="utf-16")
    shown = cli("tag", "text", text).stdout
    assert shown.startswith("The [bat] flew from its cave\n  bat ")
    assert cli("tag", "text", "note.txt").stdout == shown
    assert json.loads(cli("tag", "text", "--json", stdin=text).stdout)["sense"] == "animal"
    assert "nots.txt" in cli("tag", "text", "nots.txt", status=1).stderr
