import io
import itertools
import json

import numpy as np
import pytest

from store.answers import load_answers, save_answers
from store.contexts import save_contexts
from store.edits import load_edits
from store.errors import InputError
from store.nouns import get_noun, save_nouns
from store.records import Answer, Context, Document, Noun, Sense, Verdict
from tagging.discover.clusters import centred, find_clusters
from tagging.discover.dialogue import SHOWN, Dialogue
from tagging.discover.findings import Explorer
from tagging.papers.lsa import unit_rows
from tagging.run import tag_words
from tagging.settings import MethodName, Settings
from tagging.workbench.editing import new_entry

TOPICS = {
    "file": ["script", "command", "shell", "computer", "folder"],
    "quilt": ["cotton", "quilt", "wool", "stitch", "blanket"],
}


@pytest.fixture
def harvest(db):
    def harvest(word):
        for topic, words in TOPICS.items():
            for number, (a, b, c) in enumerate(itertools.combinations(words, 3)):
                key = f"{topic}{number}"
                context = Context(key, word, f"The {word} has a {a}, a {b} and a {c}.", 4, 4 + len(word))
                save_contexts(db, key, Document(key), [context])
        tag_words(db, [word], Settings(MethodName.DFA), refit=True)

    return harvest


@pytest.fixture
def lacking(db, bat, harvest):
    senses = (Sense("1", "a script of shell commands for a computer"), Sense("2", "a sheet of cotton in a quilt"))
    save_nouns(db, "modern", "en", [Noun("bat", senses)])
    harvest("bat")


@pytest.fixture
def discover(db, monkeypatch):
    def discover(word, keys):
        monkeypatch.setattr("sys.stdin", io.StringIO(keys))
        explorer = Explorer(db, word)
        Dialogue(db, explorer, explorer.groups(), "ana").run()

    return discover


def findings(db):
    explorer = Explorer(db, "bat")
    return [*map(explorer.examine, explorer.groups())]


def topics(keys):
    return {key.rstrip("0123456789") for key in keys}


def test_names_form_groups_of_their_own(db, lacking):
    for number, (a, b, c) in enumerate(itertools.combinations(TOPICS["file"][:4], 3)):
        name = Context(f"name{number}", "bat", f"The Bat has a {a}, a {b} and a {c}.", 4, 7, is_name=True)
        save_contexts(db, name.id, Document(name.id), [name])
    kinds = [topics(line.id for line in finding.lines) for finding in findings(db)]
    assert {"name"} in kinds
    assert {"file"} in kinds


def test_clusters_are_found_without_being_counted_beforehand():
    random = np.random.default_rng(0)
    truth = np.repeat(np.arange(4), [1500, 400, 200, 30])
    vectors = centred(unit_rows(random.normal(size=(4, 60))[truth] + 0.5 * random.normal(size=(len(truth), 60))))
    clusters = find_clusters(vectors, np.arange(len(truth)))
    assert sorted(np.bincount(truth[rows]).argmax() for rows in clusters) == [0, 1, 2, 3]
    assert all(np.bincount(truth[rows]).max() > 0.9 * len(rows) for rows in clusters)
    assert find_clusters(vectors, np.arange(2)) == []


def test_each_group_is_matched_with_the_other_dictionarys_sense(db, lacking):
    found = {f.matches[0][0].sense.id: f for f in findings(db) if f.matches}
    assert topics(line.id for line in found["1"].lines) == {"file"}
    assert topics(line.id for line in found["2"].lines) == {"quilt"}
    assert {collocate.word for collocate in found["1"].collocates} == set(TOPICS["file"])


def test_adopting_answers_only_the_lines_on_show(db, lacking, discover):
    save_answers(db, "bat", [Answer(key, Verdict.NONE, None, "ben") for key in ("file9", "quilt9")])
    first = findings(db)[0]
    discover("bat", "x 2\n1\nq\n")
    added = get_noun(db, "bat").senses[-1]
    assert added.definition == first.matches[0][0].sense.definition
    given = {key for key, answer in load_answers(db, "bat").items() if answer.sense == added.id}
    assert given == {line.id for line in first.lines[: SHOWN + 1]} - {first.lines[1].id}
    assert given & {"file9", "quilt9"}


def test_a_group_given_to_a_listed_sense_overrules_none_of_these(db, lacking, discover):
    save_answers(db, "bat", [Answer(key, Verdict.NONE, None, "ben") for key in ("file9", "quilt9")])
    first = findings(db)[0]
    discover("bat", "l\nq\n")
    assert {load_answers(db, "bat")[line.id].sense for line in first.lines[:SHOWN]} == {first.nearest[0].id}


def test_undo_takes_back_the_sense_and_its_answers(db, bat, lacking, discover):
    discover("bat", "1\nu\n")
    assert (get_noun(db, "bat").senses, load_answers(db, "bat"), load_edits(db, "bat")) == (bat.senses, {}, [])


def test_a_piped_line_that_means_nothing_is_an_error(lacking, discover):
    with pytest.raises(InputError, match="not one of the choices"):
        discover("bat", "9\n")


def test_a_word_that_no_dictionary_has_is_built_from_its_groups(db, harvest, discover):
    new_entry(db, "wug", "ana")
    harvest("wug")
    discover("wug", "a one thing\na another thing\n")
    senses, answers = get_noun(db, "wug").senses, load_answers(db, "wug")
    assert [sense.definition for sense in senses] == ["one thing", "another thing"]
    given = [topics(key for key in answers if answers[key].sense == sense.id) for sense in senses]
    assert sorted(given, key=min) == [{"file"}, {"quilt"}]


def test_without_input_the_groups_are_only_listed(db, lacking, cli):
    records = [json.loads(line) for line in cli("tag", "discover", "bat", "--json").stdout.splitlines()]
    assert cli("tag", "discover", "bat").stdout.count(" (1) ") == len(records) >= 2
    assert load_edits(db, "bat") == []
