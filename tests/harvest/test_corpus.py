import gzip
import json
import random
import zipfile

import pytest

from harvest.corpus import harvest_corpus
from harvest.limits import Limits
from store.answers import load_answers, load_history, save_answers
from store.contexts import count_contexts, load_contexts, load_documents
from store.edits import open_edit, undo_edit
from store.errors import InputError
from store.nouns import get_noun, save_nouns
from store.records import Answer, Document, Noun, Sense, Verdict
from store.senses import Amended

STORY = "The café was shut. A bat flew over the roof.\nShe swung the bat at a curve ball.\n"
FOUND = {"A bat flew over the roof.", "She swung the bat at a curve ball."}
RECORD = {"id": "a", "word": "Bat", "text": "he bats  [1]", "start": 3, "end": 7}
SENSEVAL = """<?xml version="1.0"?>
<!DOCTYPE corpus [<!ENTITY secret SYSTEM "secret.txt">]>
<corpus lang="Spanish">
<lexelt item="tocar.v"><instance id="tocar.v.1"><context>Yo <head>toco</head>.</context></instance></lexelt>
<lexelt item="órgano.n">
<instance id="órgano.n.1" docsrc="d1"><context><previous>Hubo misa.</previous>
<target>Entramos. Sonó el <head>órgano</head> viejo&secret;.</target>
<following>Todos callaron.</following></context></instance>
<instance id="órgano.n.2" docsrc="d1"><context>Donó sus <head>órganos</head>.</context></instance>
<instance id="órgano.n.3"><context>Es un <head>órgano</head>.</context></instance>
</lexelt></corpus>"""
KEY = "tocar.v tocar.v.1 t1\norgano.n organo.n.1 music\norgano.n organo.n.2 body/1\norgano.n organo.n.3 body music\n"


@pytest.fixture(autouse=True)
def dictionary(db):
    save_nouns(db, "mine", "en", [Noun(word, (Sense("1", "one"), Sense("2", "two"))) for word in ("bat", "bank")])


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def texts(db, word="bat"):
    return {context.text for context in load_contexts(db, word)}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", STORY),
        ("a.TXT", STORY.replace("\n", "\r\n").encode("cp1252")),
        ("a.txt", STORY.encode("utf-16")),
        ("a.txt.gz", gzip.compress(STORY.encode("utf-8-sig"), mtime=0)),
        ("a.jsonl", [{"text": STORY}]),
        ("wiki_00", f"\n{json.dumps({'text': STORY})}\r\n\r\n".encode("utf-16")),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 9 else "",
)
def test_files_as_people_save_them(db, write, name, content):
    harvest_corpus(db, [write(name, content)], ["bat"])
    assert texts(db) == FOUND
    assert "The café was shut." in {context.before for context in load_contexts(db, "bat")}


def test_folders_and_archives_report_what_they_skip(db, write, tmp_path):
    write("books/.hidden.txt", "The bat is hidden away.")
    write("books/cover.png", b"\x89PNG\0")
    write("books/manifest.json", '{\n"name": "books"}')
    with zipfile.ZipFile(tmp_path / "books/more.zip", "w") as archive:
        archive.writestr("story.txt", STORY)
        archive.writestr("paper.pdf", "%PDF A bat is here.")
    assert harvest_corpus(db, [tmp_path / "books"], ["bat"]).skipped == {".json": 1, ".png": 1, ".pdf": 1}
    assert texts(db) == FOUND


def test_documents_keep_their_credit(db, write):
    record = {"text": STORY, "url": "https://example.org/a", "title": "Dusk", "date": "2020", "revid": 7}
    harvest_corpus(db, [write("a.jsonl", [record])], ["bat"], licence="CC0")
    documents = load_documents(db, load_contexts(db, "bat"))
    assert [*documents.values()] == [Document("https://example.org/a", "Dusk", "2020", "7", "CC0")]


def test_a_second_run_and_near_duplicates_add_nothing(db, write):
    path = write("a.txt", STORY)
    assert [harvest_corpus(db, [path], ["bat"], Limits(limit)).words[0].new for limit in (1, 1, 9, 9)] == [1, 0, 1, 0]
    harvest_corpus(db, [write("b.txt", "She swung the bat at a curved ball!")], ["bat"])
    assert texts(db) == FOUND


def test_names_get_the_room_that_nouns_leave(db, write):
    path = write("a.txt", f"{STORY}They read Casey at the Bat aloud. The Bat Cave is shut on Mondays.")
    found = [harvest_corpus(db, [path], ["bat"], Limits(limit)).words[0] for limit in (2, 3)]
    assert [(word.nouns, word.names) for word in found] == [(2, 0), (2, 1)]


@pytest.mark.parametrize(("names", "expected"), [(0, (20, 0)), (1, (19, 1)), (9, (18, 2))])
def test_a_tenth_of_the_limit_is_kept_for_names(db, write, names, expected):
    fillers = ["".join(random.Random(number).sample("abcdefghijklmnopqrstuvwxyz", 20)) for number in range(40)]
    texts = [f"We saw the {'Bat' if n < names else 'bat'} in the {word}." for n, word in enumerate(fillers)]
    (found,) = harvest_corpus(db, [write("a.jsonl", [{"text": text} for text in texts])], ["bat"], Limits(20)).words
    assert (found.nouns, found.names) == expected


def test_located_records_are_kept_as_given(db, write):
    records = [
        RECORD,
        RECORD | {"id": 2, "document": "d", "sense": 2},
        RECORD | {"id": "c", "document": "d", "end": 7.0},
    ]
    harvest_corpus(db, [write("a.jsonl", records)], limits=Limits(1))
    second, first, third = load_contexts(db, "bat")
    assert (first.id, first.text, first.start, first.end) == ("a", "he bats  [1]", 3, 7)
    assert first.document != second.document == third.document
    assert load_answers(db, "bat") == {"2": Answer("2", Verdict.SENSE, "2")}


def test_a_label_follows_its_sense_through_a_merge_and_back(db, write):
    path = write("a.jsonl", [RECORD | {"sense": "2"}])
    with open_edit(db, "bat", "ana") as draft:
        draft.amend(Amended(Sense("2"), listed=False, merged_into="1"))
    for _ in range(2):
        harvest_corpus(db, [path])
        assert [entry.answer.sense for entry in load_history(db, "bat")["a"]] == ["1"]
    undo_edit(db, "bat")
    assert load_answers(db, "bat")["a"].sense == "2"


def test_a_label_of_a_hidden_sense_is_refused_with_the_remedy(db, write):
    with open_edit(db, "bat", "ana") as draft:
        draft.amend(Amended(Sense("2"), listed=False, hidden=True))
    with pytest.raises(InputError, match=r"line 1.*tag edit restore bat 2"):
        harvest_corpus(db, [write("a.jsonl", [RECORD | {"sense": "2"}])])


def test_loading_labels_again_does_not_undo_a_correction(db, write):
    path = write("a.jsonl", [RECORD | {"sense": "1"}])
    harvest_corpus(db, [path])
    save_answers(db, "bat", [Answer("a", Verdict.SENSE, "2")])
    assert harvest_corpus(db, [path]).located_new == 0
    assert load_answers(db, "bat")["a"].sense == "2"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (RECORD | {"id": "b", "word": "batt"}, 'Did you mean "bat"'),
        (RECORD | {"id": "b", "sense": "3"}, 'no sense "3"'),
        (RECORD | {"text": "other bats"}, "already stands for another"),
        (RECORD | {"id": "b", "end": 99}, "mark no part"),
        (RECORD | {"id": "b", "start": 3.5}, "mark no part"),
        (RECORD | {"id": None}, '"id" is missing'),
        (RECORD | {"id": ["b"]}, "must be a string"),
        ({"body": "A bat."}, 'no "text"'),
        ("[1]", "not a JSON object"),
        ("{'text': 1}", "not valid JSON"),
        pytest.param("[" * 100_000, "not valid JSON", id="deep"),
    ],
)
def test_a_bad_record_names_its_line_and_nothing_is_stored(db, write, line, message):
    lines = [json.dumps({"text": STORY}), json.dumps(RECORD), line if isinstance(line, str) else json.dumps(line)]
    with pytest.raises(InputError, match=f"a.jsonl, line 3: .*{message}"):
        harvest_corpus(db, [write("a.jsonl", "\n".join(lines))], ["bat"])
    assert not count_contexts(db)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt.gz", gzip.compress(STORY.encode() * 99, mtime=0)[:-20], "damaged"),
        ("a.pdf", "%PDF-1.7", "not plain text"),
        ("a.bin", b"\1\0\2\0\0\3", "not a text file"),
        ("a.txt", "", "holds no text"),
        ("a.xml", "<corpus><lexelt item='a.n'></corpus>", "not well-formed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_named(db, write, name, content, message):
    with pytest.raises(InputError, match=f"{name}.* {message}"):
        harvest_corpus(db, [write(name, content)], ["bat"])


def test_senseval_brings_its_nouns_senses_and_labels(db, write):
    write("secret.txt", "LEAK")
    write("train.key", KEY)
    harvest_corpus(db, [write("train.xml", SENSEVAL)])
    noun, (first, second, third) = get_noun(db, "órgano"), load_contexts(db, "órgano")
    assert (noun.language, noun.senses, count_contexts(db)) == ("es", (Sense("body"), Sense("music")), {"órgano": 3})
    assert (first.before, first.text, first.after) == ("Entramos.", "Sonó el órgano viejo.", "Todos callaron.")
    assert second.text[second.start : second.end] == "órganos"
    assert first.document == second.document != third.document
    assert {key: a.sense for key, a in load_answers(db, "órgano").items()} == {first.id: "music", second.id: "body"}


def test_the_command(cli, write):
    path = write("a.txt", STORY)
    assert "--word" in cli("harvest", "corpus", path, status=1).stderr
    done = cli("harvest", "corpus", path, "--word", "bat", "--word", "bank")
    assert "bat: 2 contexts" in done.stderr
    assert "bank: not found" in done.stderr
    assert not done.stdout


@pytest.mark.slow
def test_wikipedia(db, shared):
    result = harvest_corpus(db, [shared / "data/text/wikipedia-en.jsonl.gz"], ["bank"], Limits(200))
    contexts = load_contexts(db, "bank")
    assert (result.documents, len(contexts)) == (3701, 200)
    assert len({context.document for context in contexts}) > 90
    assert sum(context.is_name for context in contexts) == 20
    assert all(c.is_name for c in contexts if c.text[: c.end].endswith(("World Bank", "West Bank")))
