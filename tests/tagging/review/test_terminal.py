import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from rich.cells import cell_len
from rich.console import Console

from store.answers import load_answers
from store.database import open_database
from store.errors import InputError
from store.nouns import get_noun, save_nouns
from store.picks import Pick, load_picks
from store.records import Noun, Sense, Verdict
from tagging.review.desk import Desk
from tagging.review.session import Round, open_review
from tagging.review.terminal import Screen, review_by_lines
from tagging.review.view import View
from tagging.workbench.editing import Editor

DOWN, CTRL_C = "\x1b[B", "\x03"


def press(db, keys, *chosen):
    """Hold a review on a screen, and give what the answers then are."""
    with (
        create_pipe_input() as keyboard,
        create_app_session(keyboard, DummyOutput()),
        open_review(db, "bat", "ana", Round.CHOSEN if chosen else Round.TEACHING, chosen) as session,
    ):
        keyboard.send_text(keys)
        Screen(session).run()
    return {key: answer.sense or answer.verdict for key, answer in load_answers(db, "bat").items()}


@pytest.fixture
def many_senses(db, bat):
    more = [Sense(f"s{number}", f"meaning number {number}, " + "told at length " * 9) for number in range(30)]
    save_nouns(db, "pocket", "en", [Noun("bat", (*bat.senses, *more))])


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ("\r", "club"),
        ("2", "animal"),
        (f"{DOWN}\r", "animal"),
        ("/mammx\x7f\r\r", "animal"),
        ("1u2", "animal"),
        ("0", Verdict.NONE),
        ("n", Verdict.NAME),
        ("V", Verdict.NOT_NOUN),
        ("j", Verdict.JUNK),
        ("m7zc", Verdict.UNCLEAR),
        ("\x1b[200~1\x1b[201~0", Verdict.NONE),
    ],
)
def test_one_key_for_each_answer(db, bat, keys, answer):
    assert press(db, keys + CTRL_C, "c1") == {"c1": answer}


def test_a_group_by_a_word_of_ones_own_suggests_its_own_sense(db, bat):
    assert press(db, "wballs\r\rq") == {"c1": "club", "c2": "club"}


def test_a_stray_line_is_dropped_from_a_group(db, bat, add_line):
    add_line("c4", "A player left a wooden cricket bat and ball in the cave.")
    assert press(db, "wcave\rx\rq") == dict.fromkeys(["a1", "a2", "a3", "a4"], "animal")


def test_senses_past_the_ninth_are_on_further_pages(db, many_senses):
    assert press(db, " 1q", "c1") == {"c1": "s7"}


def test_pinning_from_the_review(db, bat):
    press(db, "rp1q", "c1")
    assert load_picks(db, "bat") == {"c1": Pick.PINNED}


def test_nothing_is_suggested_in_a_blind_pass(db, bat):
    press(db, "1q", "c1")
    with open_review(db, "bat", "ben", Round.SECOND_PASS) as session:
        desk = Desk(session, 9)
        screen = View(desk, Console(width=80), 24).draw().plain
        assert not desk.press("enter")
    assert screen.index("flying mammal") < screen.index("wooden stick")
    assert not any(hint in screen for hint in ("%", "›", "ana"))


@pytest.mark.parametrize(("columns", "rows"), [(80, 24), (50, 22), (100, 50)])
def test_a_screen_fits_and_shows_a_page_as_mere_text(db, many_senses, add_line, columns, rows):
    text = "word " * 400 + "\x1b]0;title\x07[bold]\x9b2J\u202e 蝙蝠 the bat\nflew " + "far " * 400
    add_line("odd", text, source="https://example.org/\x1b[2J", before="Before. " * 99)
    with open_review(db, "bat", "ana", Round.CHOSEN, ["odd"]) as session:
        desk = Desk(session, 7)
        for _ in range(2):
            lines = View(desk, Console(width=columns, no_color=True), rows).draw().plain.split("\n")
            assert len(lines) == rows
            assert max(map(cell_len, lines)) <= columns
            assert all(map(str.isprintable, lines))
            assert all(part in " ".join(lines) for part in ("[bat]", "[bold]", "q quit", "None of these"))
            desk.press("m")


def test_piped_lines_take_numbers_ids_and_keys_and_stop_at_nonsense(db, many_senses, capsys):
    with (
        open_review(db, "bat", "ana", Round.CHOSEN, ["c1", "c2", "c3", "a1", "a2"]) as session,
        pytest.raises(InputError, match='line 5: "99"'),
    ):
        review_by_lines(session, iter(["32\n", "s3\r\n", "\n", "j\n", "99\n", "1\n"]), forgiving=False)
    said = {key: answer.sense or answer.verdict for key, answer in load_answers(db, "bat").items()}
    assert said == {"c1": "s29", "c2": "s3", "c3": "club", "a1": "junk"}
    assert "The player swung the [bat] at the ball." in capsys.readouterr().out


def test_a_new_sense_is_added_and_answered_with_one_key_and_undone_with_another(db, bat):
    assert press(db, "aa racket\ruq", "c1") == {}
    assert get_noun(db, "bat").senses == bat.senses
    assert press(db, "aa \x1b[200~pasted\nracket\x1b[201~\rq", "c1") == {"c1": "bat.own2"}
    assert get_noun(db, "bat").senses[-1].definition == "a pasted racket"


def test_a_review_takes_in_edits_made_meanwhile(db, bat):
    with open_review(db, "bat", "ana") as session, open_database(db.path) as other:
        Editor(other, "bat", "ben").merge(["animal", "club"])
        review_by_lines(session, iter(["club", "a a racket", "u", "u", "animal"]), forgiving=False)
        assert [sense.id for sense in session.noun.senses] == ["animal"]
    assert [answer.sense for answer in load_answers(db, "bat").values()] == ["animal"]
