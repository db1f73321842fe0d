"""The default method, with the real encoder."""

from dataclasses import replace

import numpy as np
import pytest

from store.articles import Article, save_articles
from store.contexts import load_contexts, save_contexts
from store.nouns import save_nouns
from store.predictions import load_predictions
from store.records import Context, Document, Noun, Sense
from tagging.auto.method import open_auto
from tagging.encoder.runtime import Encoder
from tagging.method import UNLABELLED
from tagging.run import tag_words
from tagging.settings import DEFAULT_THRESHOLD, Settings

pytestmark = pytest.mark.usefixtures("encoder")

SNAKE = Sense("snake", "a large snake that kills its prey by constriction")
SPIRIT = Sense("spirit", "a soothsaying spirit or demon, or a person possessed by one")
PYTHON = Noun("python", (SNAKE, SPIRIT))
SNAKES = [
    "The python coiled round a small deer and squeezed until it stopped breathing.",
    "Keepers at the zoo feed the python a rabbit every three weeks.",
    "A female python guards her eggs in a burrow for two months.",
    "Rangers caught a five-metre python in the swamp last spring.",
    "The python sheds its skin several times a year as it grows.",
    "Heat-sensing pits help the python find warm animals at night.",
]
PROGRAMS = [
    "The script was rewritten in python to run on any server.",
    "Most of our data analysis code uses python and its libraries.",
    "You can install the python package with a single command.",
    "The compiler team added type annotations to python in 2015.",
    "Students write their first python functions in week two of the software course.",
    "The web framework requires python version three or later.",
]
LANGUAGE = Article(
    "Python (programming language)",
    "https://example.org/Python_(programming_language)",
    "CC0",
    "Python is a programming language for general use, known for readable code and many software libraries.",
    is_name=True,
)


def line(key, text):
    start = text.index("python")
    return Context(key, "python", text, start, start + len("python"))


def harvest(db, texts, noun=PYTHON):
    save_nouns(db, "pocket", "en", [noun])
    for number, text in enumerate(texts):
        key = f"line{number:02}"
        save_contexts(db, key, Document(key), [line(key, text)])
    return load_contexts(db, "python")


def believe(db, noun, contexts, answers=None, unseen=None):
    columns = np.full(len(contexts), UNLABELLED)
    for row, column in (answers or {}).items():
        columns[row] = column
    return open_auto(db, "en", 10).study(noun, contexts).believe(columns, unseen)


@pytest.mark.parametrize("size", [1, 2, 6])
def test_any_number_of_contexts_gets_the_sense_without_sharing_its_words(db, size):
    beliefs = believe(db, PYTHON, harvest(db, SNAKES[:size]))
    assert beliefs.labels.tolist() == [0] * size
    assert np.allclose(beliefs.probabilities.sum(axis=1), 1, atol=1e-4)


def test_a_use_that_the_dictionary_lacks_is_not_accepted(db):
    harvest(db, SNAKES + PROGRAMS)
    tag_words(db, [], Settings())
    accepted = {key for key, p in load_predictions(db, "python").items() if p.accepted and p.sense}
    assert accepted
    assert accepted <= {f"line{number:02}" for number in range(len(SNAKES))}


def test_an_unmatched_article_is_a_rival_and_makes_the_word_be_tagged_again(db):
    harvest(db, SNAKES + PROGRAMS)
    tag_words(db, [], Settings())
    save_articles(db, "python", [LANGUAGE])
    assert tag_words(db, [], Settings())[0].changed
    senses = [prediction.sense for _, prediction in sorted(load_predictions(db, "python").items())]
    assert senses == ["snake"] * 6 + [None] * 6


def test_a_matched_article_enriches_its_sense(db):
    noun = Noun("python", (SNAKE, Sense("language", "a programming language")))
    contexts = harvest(db, SNAKES + PROGRAMS, noun)
    save_articles(db, "python", [LANGUAGE])
    beliefs = believe(db, noun, contexts)
    assert beliefs.labels.tolist() == [0] * 6 + [1] * 6
    assert beliefs.probabilities[6:, 1].min() > 0.8


def test_senses_without_definitions_are_learnt_from_answers(db):
    noun = Noun("python", (Sense("a"), Sense("b")))
    contexts = harvest(db, SNAKES + PROGRAMS, noun)
    assert believe(db, noun, contexts).confidence.max() < DEFAULT_THRESHOLD
    assert believe(db, noun, contexts, {0: 1, 1: 1, 6: 0, 7: 0}).labels.tolist() == [1] * 6 + [0] * 6


def test_a_sense_listed_twice_does_not_empty_the_export(db):
    contexts = harvest(db, SNAKES)
    twice = Noun("python", (SNAKE, replace(SNAKE, id="again", definition=f"{SNAKE.definition} or crushing"), SPIRIT))
    assert believe(db, twice, contexts).confidence.mean() > believe(db, PYTHON, contexts).confidence.mean() - 0.05


def test_unseen_text_teaches_nothing_and_leaves_no_trace(db):
    contexts = harvest(db, SNAKES[1:])
    believe(db, PYTHON, contexts)
    stored = db.value("SELECT count(*) FROM vectors")
    alone = believe(db, PYTHON, contexts, {0: 0}, [line("", SNAKES[0])])
    together = believe(db, PYTHON, contexts, {0: 0}, [line("", text) for text in SNAKES[:1] + PROGRAMS])
    assert np.allclose(alone.probabilities[0], together.probabilities[0], atol=1e-4)
    assert db.value("SELECT count(*) FROM vectors") == stored


def test_nothing_is_encoded_twice(db, monkeypatch):
    contexts = harvest(db, SNAKES)
    first = believe(db, PYTHON, contexts)
    monkeypatch.delattr(Encoder, "encode")
    assert np.array_equal(believe(db, PYTHON, contexts).probabilities, first.probabilities)


def test_without_its_base_auto_says_so_in_one_line_and_uses_the_papers_chain(db, cli, tmp_path):
    harvest(db, SNAKES)
    (tmp_path / "empty").mkdir()
    done = cli("tag", "run", env={"SENSEMILL_BASE": "empty"})
    assert [line for line in done.stderr.splitlines() if "encoder" in line] == [
        "The encoder's base empty has no config.json or model.safetensors or tokenizer.json, "
        "so the less accurate `--method dfa` is used."
    ]
    assert {prediction.method for prediction in load_predictions(db, "python").values()} == {"dfa"}
