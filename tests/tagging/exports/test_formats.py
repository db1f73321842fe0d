"""Each export against its schema, and against the reader that takes it back."""

import csv
import io
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

import dictionaries
from dictionaries.loading import read_dictionaries, save_dictionaries
from dictionaries.reading import Skipped
from harvest.additions import save_additions
from harvest.corpus import harvest_corpus
from harvest.formats.keys import key_field, unescape, xml_name
from store.answers import count_answers, load_answers, save_answers
from store.contexts import load_contexts, load_documents, save_contexts
from store.database import open_database
from store.errors import InputError
from store.nouns import save_nouns
from store.picks import Pick, save_picks
from store.predictions import save_predictions
from store.records import Answer, Context, Document, Noun, Prediction, Sense, Verdict
from store.translations import Translation, save_translations
from tagging.exports import Format
from tagging.exports.destination import open_export
from tagging.exports.spreadsheet import inert
from tagging.labels import Label
from tagging.lexicon import Headword, Meaning, Selection, read_lexicon

WIKI = Document("https://example.org/wiki/Sea_[bass]?a=1&b=2", 'The "bass"', "2020-01-02", "7", "CC BY-SA 4.0")
NOUNS = [
    Noun("sea bass", (Sense("1", "a fish", ("Zoology",), ("rare", "England")), Sense("a dish/2"), Sense("3", "a <b>"))),
    Noun("Café", (Sense("1", "a & b", source="https://example.org/wiki/Cafe", licence="CC BY 2.5"),)),
]
LINES = [  # id, word, text with the noun in brackets, sense, document
    ("1", "sea bass", "[Sea bass] eat sea bass, don't they?", "1", WIKI),
    ("a b", "sea bass", "Sea bass eat [sea bass], don't they?", "1", WIKI),
    ("sm.é", "sea bass", '=SUM(1) <i>"grilled"</i> & [sea basses]', "a dish/2", Document("menu.txt")),
    ("c", "sea bass", "[sea bass]", "3", Document("notes.txt", licence="CC BY-NC 4.0")),
    ("doubt", "sea bass", "The [sea bass]'s turn.", "1", WIKI),
    ("d", "café", "A [Café] shut.", "1", WIKI),
]


@pytest.fixture
def lexicon(db):
    """Context "1" is a person's, "doubt" is not accepted, and a method is sure of the others."""
    save_nouns(db, "own", "en", NOUNS)
    for key, word, marked, _, document in LINES:
        text = marked.replace("[", "").replace("]", "")
        context = Context(key, word, text, marked.index("["), marked.index("]") - 1, before="It was 3 p.m.")
        save_contexts(db, document.source, document, [context])
    for noun in NOUNS:
        labels = [(key, sense) for key, word, _, sense, _ in LINES if word == noun.word]
        save_predictions(db, noun.word, [Prediction(k, sense, 0.875, k != "doubt", "lesk") for k, sense in labels])
    save_answers(db, "sea bass", [Answer("1", Verdict.SENSE, "1")])
    save_picks(db, ["1"], Pick.PINNED)
    save_translations(db, "sea bass", "fr", "own", {"1": [Translation("bar", "m", "bars"), Translation("loup")]})


@pytest.fixture
def export(db, lexicon, tmp_path):
    def export(name, source=db, **choices):
        with open_export(tmp_path / name) as write:
            write(read_lexicon(source, Selection(**choices), pytest.fail))
        return tmp_path / name

    return export


@contextmanager
def loaded(path):
    with open_database(path.with_suffix(".db"), create=True) as other:
        parts = read_dictionaries([path], Skipped())
        save_dictionaries(other, parts)
        save_additions(other, parts)
        yield other


def test_the_xml_follows_our_schema_and_loads_back_without_loss(export):
    first = export("first.xml", language="fr", everything=True)
    etree.XMLSchema(file=Path(dictionaries.__file__).with_name("lexicon.xsd")).assertValid(etree.parse(first))
    with loaded(first) as other:
        assert export("second.xml", other, language="fr", everything=True).read_text("utf-8") == first.read_text(
            "utf-8"
        )
        assert count_answers(other) == 1  # a method's labels have not become a person's


@pytest.mark.parametrize("name", ["a.xml", "a.tei", "a.dmlex", "a.jsonl", "a.csv"])
def test_a_definition_keeps_its_credit(export, name):
    text = export(name).read_text("utf-8")
    assert text.count("https://example.org/wiki/Cafe") == text.count("creativecommons.org/licenses/by/2.5/") == 1


def test_loading_an_export_into_its_own_database_changes_nothing(db, export):
    before = export("first.xml", language="fr").read_bytes()
    parts = read_dictionaries([export("first.xml", language="fr")], Skipped())
    save_dictionaries(db, parts)
    assert not save_additions(db, parts).held_back
    assert (export("second.xml", language="fr").read_bytes(), count_answers(db)) == (before, 1)


@pytest.mark.slow
def test_tei_is_valid_lex_0(export, shared, need):
    need(shutil.which("jing"), "Debian's jing")
    good = [export("fr.tei.xml", language="fr", everything=True), export("plain.tei")]
    bad = good[0].with_name("bad.xml")
    bad.write_bytes(good[0].read_bytes().replace(b' xml:lang="en"', b""))
    command = ["jing", shared / "data/schemas/tei-lex0/lex-0-0.9.5.rng", *good, bad]
    errors = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
    assert errors
    assert [error for error in errors if not error.startswith(str(bad))] == []
    examples = etree.parse(good[1]).findall(".//{*}cit[@type='example']")
    assert "".join(examples[0].find("{*}quote").itertext()) == "A Café shut."
    assert [ref.text for ref in examples[0].iter("{*}ref")] == [WIKI.source, WIKI.licence]


@pytest.mark.parametrize(("language", "schema"), [("fr", "dmlex.xsd"), (None, "dmlex_no-crosslingual.xsd")])
def test_dmlex_is_valid(export, shared, language, schema):
    from xmlschema import XMLSchema11

    path = export("a.dmlex.xml", language=language, everything=True)
    XMLSchema11(shared / "data/schemas/dmlex" / schema).validate(path)
    examples = etree.parse(path).findall(".//{*}example")
    assert len(examples) == 5
    assert examples[0].get("sourceElaboration").startswith(f"{WIKI.source} (licence: CC BY-SA 4.0) https://")
    assert [example.findtext(".//{*}headwordMarker") for example in examples if len(example) > 1] == ["sea bass"]


def test_senseval_follows_its_dtd(export, shared):
    path = export("a.senseval.xml", everything=True)
    etree.DTD(shared / "data/schemas/senseval/senseval2ls.dtd").assertValid(etree.parse(path))
    assert "sea_bass.n sm.1 1\n" in path.with_suffix(".key").read_text("utf-8")


def contents(db):
    contexts = [context for noun in NOUNS for context in load_contexts(db, noun.word)]
    documents = load_documents(db, contexts)
    return [(c.id, c.text, c.start, c.end, (d := documents[c.document]).source, d.licence) for c in contexts]


@pytest.mark.parametrize("name", ["a.senseval.xml", "a.data.xml"])
@pytest.mark.parametrize("named", ["file", "folder"])
def test_a_sample_comes_back_with_its_accepted_labels(db, export, tmp_path, name, named):
    (tmp_path / "out").mkdir()
    path = export(f"out/{name}", everything=True)
    with open_database(tmp_path / "other.db", create=True) as other:
        harvest_corpus(other, [path if named == "file" else path.parent])
        assert contents(other) == contents(db)
        answers = load_answers(other, "sea bass") | load_answers(other, "café")
    assert {key: answer.sense for key, answer in answers.items()} == {n[0]: n[3] for n in LINES if n[0] != "doubt"}


def test_unified_sets_that_count_alike_stay_apart(db, tmp_path):
    for name, sense in ("dev", "bat%1:05:00::"), ("test", "bat%1:06:00::"):
        (tmp_path / f"{name}.gold.key.txt").write_text(f"d000.s001.t000 fly%2:38:00::\nd000.s001.t001 {sense}\n")
        (tmp_path / f"{name}.data.xml").write_text(
            '<corpus lang="en"><text id="d000"><sentence><wf>Look</wf></sentence><sentence>'
            f'<instance id="d000.s001.t000" lemma="fly" pos="VERB">Fly</instance><wf>{name}</wf>'
            '<instance id="d000.s001.t001" lemma="bat" pos="NOUN">bats</instance></sentence></text></corpus>'
        )
    assert harvest_corpus(db, sorted(tmp_path.glob("*.xml"))).located == 2
    first, _ = load_contexts(db, "bat")
    assert (first.id, first.text, first.start, first.before) == ("dev.d000.s001.t001", "Fly dev bats", 8, "Look")
    assert sorted(answer.sense for answer in load_answers(db, "bat").values()) == ["bat%1:05:00::", "bat%1:06:00::"]


def test_unified_needs_a_place_for_its_key():
    with pytest.raises(InputError, match="second file"), open_export(None, Format.UNIFIED):
        pass


def test_a_key_replaces_only_a_key(export, tmp_path):
    export("a.senseval")
    export("a.senseval")
    (tmp_path / "a.key").write_bytes(slides := b"PK\3\4\0 some slides")
    with pytest.raises(InputError, match="is something else"):
        export("a.senseval")
    assert (tmp_path / "a.key").read_bytes() == slides


def test_csv_holds_no_formula(export):
    rows = [*csv.DictReader(io.StringIO(export("a.csv", language="fr").read_text("utf-8-sig")))]
    assert {row["id"]: row["text"][:8] for row in rows}["sm.é"] == "'=SUM(1)"
    assert [(row["translation"], row["licence"]) for row in rows if row["id"] == "1"] == [("bar", "CC BY-SA 4.0")]
    cells = ["+1", " @a", "\t-2", "a;=b", "007", "12e345", "1.10", "a = b; -c", "1.2"]
    assert [*map(inert, cells)] == ["'+1", "' @a", "' -2", "a;'=b", "'007", "'12e345", "'1.10", "a = b; -c", "1.2"]


def test_a_vertical_has_each_sentence_once(export):
    text = export("a.vert", words=["sea bass"]).read_text("utf-8")
    assert (
        "<s>\nSea bass\tsea bass\t1\tperson\neat\teat\t-\t-\nsea bass\tsea bass\t1\tlesk\n<g/>\n,\t,\t-\t-\n"
        "don't\tdon't\t-\t-\n"
    ) in text
    documents = etree.fromstring(f"<all>{text}</all>")
    assert [(doc.get("licence"), len(doc)) for doc in documents] == [
        ("CC BY-SA 4.0", 1),
        ("CC BY-NC 4.0", 1),
        ("unknown", 1),
    ]


def test_the_licence_filter(export, cli):
    def sources(*licences):
        return set(etree.parse(export("a.xml", licences=licences)).xpath("//ex/@source"))

    assert sources("cc-by-sa") == sources("https://creativecommons.org/licenses/by-sa/4.0/") == {WIKI.source}
    assert sources("CC BY-NC 4.0", "unknown") == {"notes.txt", "menu.txt"}
    assert "among: unknown; CC BY-NC 4.0" in cli("tag", "export", "--licence", "CC BY", status=1).stderr


def test_an_export_that_fails_leaves_both_files(db, export):
    path = export("a.data.xml")
    before = {file: file.read_bytes() for file in path.parent.glob("*a.*")}
    save_nouns(db, "own-es", "es", [Noun("topo", (Sense("1"),))])
    save_contexts(db, "t", WIKI, [Context("t", "topo", "topo", 0, 4)])
    save_answers(db, "topo", [Answer("t", Verdict.SENSE, "1")])
    with pytest.raises(InputError, match="holds one language"):
        export("a.data.xml")
    assert len(before) == 2
    assert {file: file.read_bytes() for file in path.parent.glob("*a.*")} == before


awkward = st.text(st.characters(codec=None) | st.sampled_from("\0\x1b\x85\u2028\ufffe\ud800<&\"'\r\n\t]]>"), min_size=1)


def headword(text, noun="bat"):
    sense = Sense("s", text, (text,))
    label = Label(Context(text, "bat", f"{text}bats{text}", len(text), len(text) + 4), sense, 0.5, True, "lesk")
    meaning = Meaning(sense, [Translation(text, text, text)], [label])
    return Headword(Noun(noun, (sense,)), text, [meaning], {0: Document(text, text, licence=text)}, {}, "fr")


@given(awkward)
def test_any_text_gives_sound_files(text):
    for format in Format.TEI, Format.DMLEX, Format.SENSEVAL, Format.UNIFIED, Format.VERTICAL:
        format.write([headword(text, text)], out := io.BytesIO())
        root = etree.fromstring(b"<all>%s</all>" % out.getvalue() if format is Format.VERTICAL else out.getvalue())
        assert "bats" in "".join(root.itertext())
    Format.SPREADSHEET.write([headword(text)], out := io.BytesIO())
    _, row = csv.reader(out.getvalue().decode().splitlines())
    assert not any(cell.strip().startswith(tuple("=+-@")) for cell in row)


@settings(max_examples=20)
@given(st.text(st.characters(categories=["L", "N", "P", "S", "M"]) | st.sampled_from(" \t\r\n<&"), min_size=1))
def test_any_sentence_survives_export_and_import(text):
    with tempfile.TemporaryDirectory() as folder:
        with open_export(path := Path(folder, "a.xml")) as write:
            write([original := headword(text)])
        (part,) = read_dictionaries([path], Skipped())
    (example,) = part.additions[0].examples
    assert (example.context, example.document) == (original.meanings[0].examples[0].context, original.documents[0])


@given(st.text(min_size=1) | st.from_regex(r"sm\.(_[0-9a-f]{1,3}_|a)*", fullmatch=True))
def test_any_id_survives_escaping(key):
    assert unescape(xml_name(key)) == unescape(key_field(key)) == key
    assert etree.QName(xml_name(key)).localname
    assert len(key_field(key).split()) == 1
