import pytest

from harvest.corpus import harvest_corpus
from harvest.removal import covering, remove_source
from store.answers import save_answers
from store.articles import Article, load_articles, save_articles
from store.contexts import load_contexts
from store.errors import InputError
from store.nouns import save_nouns
from store.picks import Pick, save_picks
from store.predictions import Run, load_predictions, load_run, save_predictions
from store.records import Answer, Noun, Prediction, Sense, Verdict
from store.sources import list_sources
from store.spaces import load_space, save_space
from store.web import Search, load_reply, load_searches, save_reply, save_searches


@pytest.fixture
def contexts(db, tmp_path):
    """One to remove, which has an answer, and one to keep."""
    save_nouns(db, "mine", "en", [Noun("bat", (Sense("1", "one"), Sense("2", "two")))])
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/a.jsonl").write_text('{"text": "A bat flew over the vicarage.", "url": "https://a.example/1"}')
    (tmp_path / "notes.txt").write_text("She swung the bat at a curve ball.")
    harvest_corpus(db, [tmp_path / "notes", tmp_path / "notes.txt"], ["bat"])
    doomed, kept = sorted(load_contexts(db, "bat"), key=lambda context: context.text)
    save_answers(db, "bat", [Answer(doomed.id, Verdict.SENSE, "1")])
    return doomed, kept


def test_all_that_came_from_a_source_goes(db, tmp_path, contexts):
    doomed, kept = contexts
    save_picks(db, [doomed.id], Pick.PINNED)
    save_predictions(db, "bat", [Prediction(c.id, "1", 0.9, True, "lesk") for c in contexts], Run("{}", "digest"))
    save_space(db, "en", 2, b"terms")
    assert [(source.contexts, source.answers) for source in list_sources(db)] == [(1, 0), (1, 1)]
    assert remove_source(db, str(tmp_path / "notes"), lambda removal: False) is None
    removal = remove_source(db, str(tmp_path / "notes"), lambda removal: True)
    assert (removal.contexts, removal.answers, removal.picks) == (1, 1, 1)
    assert (load_contexts(db, "bat"), [*load_predictions(db, "bat")]) == ([kept], [kept.id])
    assert (load_run(db, "bat").digest, load_space(db, "en")) == ("", None)
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert b"vicarage" not in db.path.read_bytes()


def test_an_answer_given_during_the_question_is_not_lost(db, contexts):
    def confirm(removal):
        save_answers(db, "bat", [Answer(contexts[0].id, Verdict.SENSE, "2")])
        return True

    with pytest.raises(InputError, match="just answered"):
        remove_source(db, "a.example", confirm)
    assert len(load_contexts(db, "bat")) == 2


def test_a_wiki_takes_its_replies_searches_and_articles(db):
    endpoint = "https://wiki.example/w/api.php"
    save_reply(db, f"{endpoint}?a=b", b"{}")
    save_searches(db, "bat", [Search(endpoint, "bat", None, ())])
    save_articles(db, "bat", [Article("Bat", "https://wiki.example/wiki/Bat", "", "A bat flies.")])
    remove_source(db, endpoint, lambda removal: False)
    assert (load_reply(db, f"{endpoint}?a=b"), load_searches(db, "bat"), load_articles(db, "bat")) == (None, [], [])


def test_a_source_covers_whole_names_only():
    places = [
        "http://www.a.example/news",
        "https://a.example/news/1",
        "https://a.example/newsy",
        "https://a.example.b/",
    ]
    assert [*map(covering("a.example/news/"), places)] == [True, True, False, False]
    assert [*map(covering("https://A.example"), places)] == [True, True, True, False]


def test_the_command_keeps_answers_unless_told(db, cli, contexts):
    assert "Nothing came from" in cli("harvest", "remove", "b.example", status=1).stderr
    assert "Answers: 1" in cli("harvest", "remove", "notes", status=1).stderr
    assert len(load_contexts(db, "bat")) == 2
    cli("harvest", "remove", "notes", "--yes")
    assert load_contexts(db, "bat") == [contexts[1]]
