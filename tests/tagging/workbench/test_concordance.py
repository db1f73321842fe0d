import json
from dataclasses import replace
from math import log2

import pytest
from rich.cells import cell_len

from store.answers import save_answers
from store.errors import InputError
from store.nouns import save_nouns
from store.predictions import save_predictions
from store.records import Answer, Context, Noun, Phrase, Prediction, Verdict
from tagging.lexicon import Selection, read_lexicon
from tagging.phrases import Phrases
from tagging.workbench.concordance import Filter, choose_lines, load_lines, sort_lines
from tagging.workbench.kwic import kwic
from tagging.workbench.logdice import Collocate, Company
from tagging.workbench.orders import Order

PHRASES = ["bat fly", "bat tick", "bat tick fever", "flying bat", "ship of the bat", "to carry one's bat", "on the bat"]


def context(text):
    return Context(text, "bat", text.replace("[", "").replace("]", ""), text.index("["), text.index("]") - 1)


def ids(lines):
    return " ".join(line.context.id for line in lines)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Two [Bat]-ticks bit it.", "bat tick"),
        ("He has [bat] tick fever.", "bat tick fever"),
        ("The ships of the [bat] sailed.", "ship of the bat"),
        ("She carried her [bat].", "to carry one's bat"),
        ("Flying [bats] came.", "flying bat"),
        ("It left the [bat], ticks and all.", None),
        ("A [bat] is no bat tick.", None),
        ("There is mud on the [bat].", None),
        ("Two [bat] flies fed on it.", "bat fly"),
        ("The [bat] flew off.", None),
    ],
)
def test_phrases_are_found_at_the_occurrence(text, phrase):
    found = Phrases(Noun("bat", (), phrases=tuple(map(Phrase, PHRASES)))).find(context(text))
    assert (found and found.text) == phrase


def test_a_phrase_is_no_example_unless_a_person_says_so(db, bat, add_line):
    noun = replace(bat, phrases=(Phrase("bat tick"),))
    save_nouns(db, "pocket", "en", [noun])
    add_line("p1", "The bat tick lives in the cave.")
    save_predictions(db, "bat", [Prediction(key, "animal", 0.99, True, "lesk") for key in ("a1", "p1")])

    def examples():
        (headword,) = read_lexicon(db, Selection(), lambda message: None)
        return {label.context.id for label in headword.meanings[0].examples}

    assert examples() == {"a1"}
    assert ids(choose_lines(noun, load_lines(db, noun), Filter(["phrase"]))) == "p1"
    assert ids(choose_lines(noun, load_lines(db, noun), Filter(least=0.9))) == "a1"
    save_answers(db, "bat", [Answer("p1", Verdict.SENSE, "animal")])
    assert examples() == {"a1", "p1"}


def test_log_dice_counts_lines_and_joins_inflections(bat):
    texts = ["Caves and caves hide [bats] and bats.", "Dark caves suit a [bat].", "A [bat] left the dark cave."]
    lines = [*map(context, [*texts, "A dark [bat] of willow.", "My dark [bat]."])]
    assert Company(bat, lines).collocates(lines[:3], 5) == [
        Collocate("caves", 3, 14.0),
        Collocate("dark", 2, round(14 + log2(2 * 2 / (3 + 4)), 2)),
    ]


def test_lines_are_filtered_and_sorted(db, bat):
    save_answers(db, "bat", [Answer("x1", Verdict.JUNK), Answer("c2", Verdict.SENSE, "club")])
    lines = load_lines(db, bat)
    club = choose_lines(bat, lines, Filter(["club"]))
    assert ids(sort_lines(bat, club, Order.LEFT)) == "c3 c1 c2"
    assert ids(sort_lines(bat, club, Order.RIGHT)) == "c1 c2 c3"
    assert ids(choose_lines(bat, lines, Filter(least=1))) == "c2 x1"
    assert ids(choose_lines(bat, lines, Filter(source="ORG/a", pattern=r"CAVE\.$"))) == "a4"
    assert sort_lines(bat, lines, Order.SENSE)[-1].kind == "junk"
    for wrong in (Filter(["clubs"]), Filter(pattern="(")):
        with pytest.raises(InputError):
            choose_lines(bat, lines, wrong)


def test_the_noun_keeps_its_column_and_controls_stay_out():
    rows = [kwic(context(text), 40) for text in ("A [bat].", "蝙蝠" * 30 + " [bat] \x1b[2J\n" + "蝙蝠" * 30)]
    assert len({cell_len(row[: row.index("[bat]")]) for row in rows}) == 1
    assert all(row.isprintable() and cell_len(row) <= 40 for row in rows)


def test_show_prints_lines_and_collocates(bat, cli):
    assert "[bat] hangs in the cave" in cli("tag", "show", "bat", "--pattern", "winter").stdout
    record = json.loads(cli("tag", "show", "bat", "--sense", "animal", "--collocates", "--json").stdout)
    assert record["collocates"][0]["word"] == "cave"
