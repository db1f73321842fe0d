import pytest
from hypothesis import given
from hypothesis import strategies as st

from harvest.sentences import LONGEST_SPAN, is_whole, split_sentences, tidy


def sentences(paragraph):
    return [tidy(paragraph[start:end]).strip() for start, end in split_sentences(paragraph)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Lee met J. R. Hale at No. 4 on Mt. Zion.", "They left."],
        ["It weighs 3.5 kg, i.e. Nothing much.", "Really?", "Yes!"],
        ["He moved to the U.S.", "The bank stayed."],
        ["The U.S. Mint is no bank."],
        ['"Why?" asked the pilot.', '"Because."', "(That was all.)", "She left."],
        ["Bats eat moths, beetles, etc. and sleep by day."],
        ["the bat flew .", "the owl slept ."],
        ["¿Vino la Sra. Ruiz?", "¡No!", "Él sí."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(expected):
    assert sentences(" ".join(expected)) == expected


def test_wrapped_lines_are_joined_but_headings_and_items_are_not():
    text = """On the river
The ferryman tied up his boat under the steep bank of the
Thames, where the half-
rotten willows stood.
- a rope
2. An oar lay there."""
    assert sentences(text) == [
        "On the river",
        "The ferryman tied up his boat under the steep bank of the Thames, where the half-rotten willows stood.",
        "a rope",
        "An oar lay there.",
    ]


def test_footnote_marks_go_and_other_brackets_stay():
    text = "Bats[a] fly.[1][note 2] Owls () hunt [3, 4] them.[citation needed]Often.² [T]he m² is [very] small.[5]: 12"
    assert " ".join(sentences(text)) == "Bats fly. Owls hunt them.Often. [T]he m² is [very] small."


@pytest.mark.parametrize(
    "fragment",
    [
        "Central bank",
        "The bank has three aims:",
        "where the spring is stiff.",
        "The bank is high (about a metre.",
        "The bank rises by , in places.",
        "The bank is formula_3 wide.",
        "Home | Bank | About us.",
        "THE BANK IS CLOSED.",
        "It was the bank that...",
    ],
)
def test_fragments_are_not_whole(fragment):
    assert not is_whole(fragment)


def test_a_document_is_held_only_to_its_own_conventions():
    assert is_whole("the bat , a mammal , flies .", cased=False)
    assert is_whole("The bat flew away", punctuated=False)


@given(st.text('aB .?\n"[1]-', max_size=60), st.integers(1, 80))
def test_spans_are_ordered_and_bounded_and_lose_no_letter(piece, repeats):
    text = piece * repeats
    spans = split_sentences(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(0 < end - start <= LONGEST_SPAN for start, end in spans)
    assert sum(text.count("a", *span) for span in spans) == text.count("a")
