import json

import pytest

from store.answers import Manner, add_answers, load_answers, load_history, retract_entries, save_answers
from store.contexts import load_contexts, load_documents, save_contexts
from store.database import open_database
from store.errors import InputError
from store.nouns import save_nouns
from store.records import Answer, Context, Document, Noun, Sense, Verdict
from tagging.review.session import Round, open_review
from tagging.teams.agreement import measure_agreement
from tagging.teams.exchange import answer_records, import_answers, read_answers
from tagging.workbench.editing import Editor

KEYS = ["a1", "a2", "a3", "a4", "c1", "c2"]


def give(db, annotator, letters, manner=Manner.SINGLE):
    senses = [{"a": "animal", "c": "club"}[letter] for letter in letters]
    answers = [Answer(key, Verdict.SENSE, sense, annotator) for key, sense in zip(KEYS, senses, strict=False)]
    return add_answers(db, "bat", answers, manner)


@pytest.fixture
def other(tmp_path, bat):
    with open_database(tmp_path / "other.db", create=True) as other:
        yield other


@pytest.fixture
def carry(db, other, tmp_path):
    """Export the answers of `db`, changed by `edit`, and import them into `other`."""

    def carry(edit=lambda record: record):
        path = tmp_path / "answers.jsonl"
        path.write_text("".join(json.dumps(edit(record)) + "\n" for record in answer_records(db, ["bat"])))
        return import_answers(other, read_answers(path))[0]

    return carry


def test_kappa_and_alpha_are_those_of_the_formulas(db, bat):
    give(db, "ana", "aaaacc")
    give(db, "ben", "aaaccc")
    give(db, "cy", "cccccc", Manner.GROUP)
    save_answers(db, "bat", [Answer("x1", Verdict.UNCLEAR, None, "ana"), Answer("x1", Verdict.NONE, None, "ben")])
    result = measure_agreement("bat", load_history(db, "bat"))
    (pair,) = result.pairs
    assert (pair.annotators, pair.lines, result.disputed) == (("ana", "ben"), 6, 1)
    assert pair.kappa == pytest.approx((5 / 6 - 1 / 2) / (1 - 1 / 2))
    assert result.alpha == pytest.approx(1 - (2 / 12) / (2 * 7 * 5 / (12 * 11)))


def test_agreement_on_a_single_label_is_undefined(db, bat, cli):
    assert "--second-pass" in cli("tag", "agreement", status=1).stderr
    give(db, "ana", "aa")
    give(db, "ben", "aa")
    assert "ana and ben: kappa undefined, 100% the same on 2 lines" in cli("tag", "agreement").stdout


def test_a_blind_pass_then_a_ruling(db, bat):
    give(db, "ana", "cc")
    with open_review(db, "bat", "ben", Round.SECOND_PASS) as session:
        while question := session.question:
            assert not question.chances
            assert not question.earlier
            session.answer(Verdict.SENSE, "animal" if question.context.id == "a1" else "club")
        assert session.answered == 2
    with open_review(db, "bat", "ana", Round.DISAGREEMENTS) as session:
        assert {(a.annotator, a.sense) for a in session.question.earlier} == {("ana", "club"), ("ben", "animal")}
        session.answer(Verdict.SENSE, "animal")
        assert session.question is None
    assert load_answers(db, "bat")["a1"].sense == "animal"
    result = measure_agreement("bat", load_history(db, "bat"))
    assert (result.disputed, result.pairs[0].observed) == (0, 0.5)


def test_answers_travel_once_with_their_contexts_and_their_undoing(db, other, bat, carry):
    save_nouns(other, "pocket", "en", [bat])
    entries = give(db, "ana", "aac")
    assert (carry().new, carry().new) == (3, 0)
    retract_entries(db, entries[-1:])
    assert carry().undone == 1
    assert load_history(other, "bat") == load_history(db, "bat")
    first = load_contexts(other, "bat")[0]
    assert (first.text, first.before) == ("The bat flew out of the cave at dusk.", "It was late.")
    assert load_documents(other, [first])[first.document].licence == "CC BY-SA 4.0"


def test_a_sense_is_known_by_its_definition_not_its_id(db, other, bat, carry):
    animal, club = bat.senses
    save_nouns(other, "mine", "en", [Noun("bat", (Sense("club", animal.definition), Sense("animal", club.definition)))])
    give(db, "ana", "a")
    carry()
    assert load_answers(other, "bat")["a1"].sense == "club"


def test_answers_find_a_sense_that_either_side_has_reworded_or_merged(db, other, bat, carry):
    save_nouns(other, "pocket", "en", [bat])
    give(db, "ana", "ac")
    Editor(db, "bat", "ana").reword("animal", "a furry flier")
    Editor(other, "bat", "ben").merge(["animal", "club"], "anything that is called a bat")
    carry()
    assert [answer.sense for answer in load_answers(other, "bat").values()] == ["animal", "animal"]
    Editor(other, "bat", "ben").restore("club")
    assert load_answers(other, "bat")["a2"].sense == "club"


def test_an_answer_for_a_hidden_sense_is_refused_with_the_remedy(db, other, bat, carry):
    save_nouns(other, "pocket", "en", [bat])
    give(db, "ana", "c")
    Editor(other, "bat", "ben").hide(["club"])
    with pytest.raises(InputError, match="tag edit restore bat club"):
        carry()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"definition": "a brick", "unedited": "a brick"}, "has no sense like animal"),
        ({"word": "crane"}, 'no loaded dictionary has "crane"'),
        ({"verdict": "maybe"}, "maybe"),
        ({"given_at": "noon"}, "noon"),
        ({"annotator": "\ud800"}, "surrogate"),
        ({"context": []}, '"context" is missing'),
    ],
)
def test_one_bad_line_imports_nothing(db, other, bat, carry, change, message):
    save_nouns(other, "pocket", "en", [bat])
    give(db, "ana", "aa")
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        carry(lambda record: record | change if record["context"]["id"] == "a2" else record)
    assert not load_contexts(other, "bat")


def test_an_id_that_stands_for_another_text_is_refused(db, other, bat, carry):
    save_nouns(other, "pocket", "en", [bat])
    save_contexts(other, "page", Document("page"), [Context("a1", "bat", "A bat.", 2, 5)])
    give(db, "ana", "a")
    with pytest.raises(InputError, match="stands for another text"):
        carry()


def test_the_commands_carry_one_persons_answers(db, other, bat, cli):
    save_nouns(other, "pocket", "en", [bat])
    give(db, "ana", "aa")
    give(db, "ben", "a")
    cli("tag", "answers", "export", "--annotator", "ana", "-o", "ana.jsonl")
    assert "bat: 2 new answers" in cli("tag", "answers", "import", "ana.jsonl", "--db", other.path).stderr
    assert {answer.annotator for answer in load_answers(other, "bat").values()} == {"ana"}
