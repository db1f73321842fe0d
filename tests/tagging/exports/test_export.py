import io
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from store.answers import load_answers, save_answers
from store.database import open_database
from store.errors import InputError, MissingStageError
from store.picks import Pick
from store.predictions import save_predictions
from store.records import Answer, Context, Document, Noun, Prediction, Sense, Verdict
from store.translations import Translation, save_translations
from tagging.examples import best_first, goodness
from tagging.exports import Format
from tagging.exports.destination import open_destination
from tagging.labels import Label
from tagging.lexicon import Headword, Meaning, Selection, read_lexicon
from tagging.plurals import usual_plural
from tagging.workbench.picks import pick_examples


@pytest.fixture
def tagged(db, bat, add_line):
    """Every line is accepted but x1, and a name that the method was sure of."""
    add_line("name", "The Bat Cave opened in May.", is_name=True)
    keys = {"animal": ["a1", "a2", "a3", "a4", "name"], "club": ["c1", "c2", "c3"]}
    sure = [Prediction(key, sense, 0.95, True, "lesk") for sense in keys for key in keys[sense]]
    save_predictions(db, "bat", [*sure, Prediction("x1", "club", 0.5, False, "lesk")])
    return bat


def written(format, headwords):
    out = io.BytesIO()
    format.write(headwords, out)
    return out.getvalue()


def records(db, notify=pytest.fail, **choices):
    lines = written(Format.JSONL, read_lexicon(db, Selection(**choices), notify)).splitlines()
    return {record["id"]: record for record in map(json.loads, lines)}


@pytest.mark.usefixtures("tagged")
class TestSelection:
    def test_a_default_export_has_only_accepted_labels(self, db):
        verdicts = {"a1": Verdict.NAME, "a2": Verdict.JUNK, "a3": Verdict.NOT_NOUN, "c1": Verdict.UNCLEAR}
        save_answers(db, "bat", [Answer(key, verdict) for key, verdict in verdicts.items()])
        assert records(db).keys() == {"a4", "c2", "c3"}
        everything = records(db, everything=True)
        assert len(everything) == 9
        assert [(everything[key]["sense"], everything[key]["accepted"]) for key in ("x1", "c1", "name", "a1")] == [
            ("club", False),
            ("club", False),
            ("animal", False),
            (None, False),
        ]

    def test_a_person_overrules_the_method_and_the_name_flag(self, db):
        save_answers(db, "bat", [Answer("name", Verdict.SENSE, "club"), Answer("a1", Verdict.NONE)])
        got = records(db, reviewed=True)
        assert {key: (r["sense"], r["origin"], r["confidence"]) for key, r in got.items()} == {
            "name": ("club", "person", 1),
            "a1": (None, "person", 1),
        }

    def test_a_disputed_line_stays_out(self, db):
        save_answers(db, "bat", [Answer("a1", Verdict.SENSE, "animal", "ana"), Answer("a1", Verdict.NONE, None, "ben")])
        assert "a1" not in records(db)

    def test_pins_lead_and_rejections_stay_out(self, db, tagged):
        first, *_, last = (key for key in records(db) if key[0] == "a")
        pick_examples(db, tagged, [last], Pick.PINNED, "ana")
        pick_examples(db, tagged, [first], Pick.REJECTED, "ana")
        assert [key for key in records(db, examples=1) if key[0] == "a"] == [last]
        assert first not in records(db)
        assert records(db, everything=True)[first]["pick"] == "rejected"
        assert load_answers(db, "bat") == {last: Answer(last, Verdict.SENSE, "animal", "ana")}
        pick_examples(db, tagged, [first], None, "ana")
        assert first in records(db)

    def test_missing_stages_are_named(self, db, add_line):
        add_line("new", "A bat came in.")
        notices = []
        assert "new" not in records(db, notices.append, everything=True)
        assert "tag run bat" in notices[0]
        with pytest.raises(MissingStageError, match='no translations into "de"'):
            records(db, language="de")
        save_predictions(db, "bat", [])
        with pytest.raises(MissingStageError, match="tag run bat"):
            records(db)

    def test_the_xml_of_the_thesis(self, db, cli):
        save_translations(db, "bat", "fr", "test", {"club": [Translation("batte", "f", "battes")]})
        root = etree.fromstring(cli("tag", "export", "--to", "FR", "-n", "2").stdout.encode())
        assert root.tag == "lexicon"
        assert "cut from its source" in root.get("changes")
        assert root.xpath("poly/noun[@plural='bats']/text()") == ["bat"]
        club = root.find("poly/meaning[@id='club']")
        assert [child.tag for child in club] == ["def", "trans", "ex", "ex"]
        assert (club[1].text, dict(club[1].attrib)) == ("batte", {"plural": "battes", "gender": "f", "lang": "fr"})
        assert club[2].get("source").startswith("https://example.org/c")
        assert club[2].get("licence-url") == "https://creativecommons.org/licenses/by-sa/4.0/"
        assert {r["translation"] for r in records(db, language="fr").values()} == {"batte", None}

    def test_the_ending_of_the_output_chooses_the_format(self, cli, tmp_path):
        cli("tag", "export", "-o", "out.jsonl")
        assert len([*map(json.loads, (tmp_path / "out.jsonl").read_bytes().splitlines())]) == 7

    def test_senses_and_examples_are_listed(self, cli):
        animal, club = json.loads(cli("tag", "senses", "Bat", "--json").stdout)
        assert (animal["id"], animal["labels"], club["examples"]) == ("animal", ["Zoology"], ["a cricket bat"])
        shown = cli("tag", "examples", "bat", "--pin", "c3", "--reject", "a1").stdout
        assert "* c3  My cricket [bat] split" in shown
        assert "Rejected: a1" in shown
        assert "nope" in cli("tag", "examples", "bat", "--clear", "a1", "--pin", "nope", status=1).stderr
        assert "Rejected: a1" in cli("tag", "examples", "bat").stdout


@given(st.text(st.characters(codec=None) | st.sampled_from("\0\x1b\x85\u2028\ufffe\ud800<&\"'\r\n]]>"), min_size=1))
def test_any_text_gives_a_sound_file(text):
    sense = Sense(text, text)
    label = Label(Context("c", "bat", text, 0, 1), sense, 1.0, True, "person")
    meaning = Meaning(sense, [Translation(text, text, text)], [label])
    headword = Headword(Noun(text, (sense,)), text, [meaning], {0: Document(text, licence=text)}, {}, "fr")
    example = etree.fromstring(written(Format.THESIS, [headword])).findtext("poly/meaning/ex")
    assert all(kept in (original, " ") for original, kept in zip(text, example, strict=True))
    assert not text.isprintable() or example == text
    (line,) = written(Format.JSONL, [headword]).decode().splitlines()
    assert json.loads(line)["text"] == json.loads(json.dumps(text))


def test_a_failed_export_leaves_the_old_file(tmp_path):
    def fail():
        with open_destination(path) as out:
            out.write(b"half")
            raise KeyboardInterrupt

    path = tmp_path / "lexicon.xml"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        fail()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("lexicon.xml", "old")]


def test_an_export_never_replaces_a_database(db):
    with pytest.raises(InputError, match="is a database"), open_destination(db.path):
        pass
    later = db.path.with_name("later.db")
    with pytest.raises(InputError, match="is a database"), open_destination(later), open_database(later, create=True):
        pass


GOOD = "The bat flew out of the cave at dusk."


def line(text, key="c", document=0):
    return Context(key, "bat", text, 4, 7, document=document)


@pytest.mark.parametrize(
    "worse",
    [
        "The bat flew out of the cave at",
        "the bat flew out of the cave at dusk.",
        "The bat flew.",
        "Its bat flew out of the cave at dusk.",
        "The bat flew out of the cave {{at}} dusk.",
        "The bat flew out of Bracken Cave at 9 at dusk.",
        "The bat flew out of the karstic cave at crepuscule.",
        "The bat flew out of the cave" + " and out of the cave" * 6 + ".",
    ],
)
def test_what_makes_an_example_worse(worse):
    assert goodness(line(worse), set()) < goodness(line(GOOD), set()) == 1


def test_examples_come_from_varied_documents():
    contexts = [line(GOOD, "a", 1), line(GOOD.replace("dusk", "dawn"), "b", 1), line(f"{GOOD[:-1]} in May.", "c", 2)]
    labels = [Label(context, Sense("s"), 1.0, True, "lesk") for context in contexts]
    assert [label.context.id for label in best_first(labels, {}, set())] == ["a", "c", "b"]


@pytest.mark.parametrize(
    ("lemma", "plural"),
    [("mouse", "mice"), ("human", "humans"), ("church", "churches"), ("Roman", "Romans"), ("sea bass", "sea basses")],
)
def test_the_plural_of_an_entry(lemma, plural):
    assert usual_plural(Noun(lemma, ()), []) == plural


def test_a_stated_plural_comes_before_one_in_use_and_that_before_the_rules():
    noun, used = Noun("mouse", ()), [Context("c", "mouse", "Two mouses.", 4, 10)]
    assert usual_plural(noun, used) == "mouses"
    assert usual_plural(replace(noun, plurals=("mice",)), used) == "mice"
