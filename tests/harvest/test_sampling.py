import random

from harvest.duplicates import SeenSentences
from harvest.limits import Limits
from harvest.sampling import Sampler, Text
from store.records import Document, Noun


def sample(bodies, limits):
    sampler = Sampler([Noun("bat", ())], limits)
    for body in bodies:
        sampler.add(Text(Document("made up"), body))
    return sampler.samples["bat"]


def test_the_sample_is_the_same_in_any_order_and_spans_the_source():
    bodies = [f"The bat was seen on day {day}. He bats on day {day}." for day in range(900)]
    chosen = [item.context for item in sample(bodies, Limits(10)).nouns]
    shuffled = random.Random(1).sample(bodies * 2, len(bodies) * 2)
    assert chosen == [item.context for item in sample(shuffled, Limits(10)).nouns]
    assert chosen == [item.context for item in sample(bodies, Limits(1000)).nouns][: len(chosen)]
    assert {int(context.text[:-1].split()[-1]) // 300 for context in chosen[:20]} == {0, 1, 2}


def test_verbs_and_names_take_none_of_a_documents_share():
    body = " ".join(f"He bats at {n}. The Bat Club met at {n}. A bat flew by at {n}." for n in range(30))
    found = sample([body], Limits(per_document=4))
    assert [item.context.text[:5] for item in found.nouns] == ["A bat"] * 4
    assert found.capped


def test_headings_captions_and_mentions_are_no_examples():
    body = 'The bat in art\n\nA bat of the tropics.\n\nThe word "bat" is old. A bat is a mammal.'
    assert [item.context.text for item in sample([body], Limits()).nouns] == ["A bat is a mammal."]


def test_decomposed_accents_and_soft_hyphens_are_mended():
    (item,) = sample(["\x1b[1mThe b\xadat was in the cafe\u0301."], Limits()).nouns
    assert item.context.text == "The bat was in the café."


def test_near_duplicates():
    seen = SeenSentences(["In 1990 the bank had 12 branches in the north of the county."])
    assert not seen.admit("In 2004, the bank had 7 branches in the north of the county!")
    assert not seen.admit("In 1990 the bank had 12 branches in the south of the county.")
    assert seen.admit("In 1990 the bank closed its last office in the city.")
    assert not seen.admit("in 1990 the bank closed its last office in the city")
