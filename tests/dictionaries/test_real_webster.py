"""The parsers against the complete text, and against its independently tagged letter R."""

import html
import re
from collections import Counter
from pathlib import Path

import pytest

from dictionaries.files import read_text
from dictionaries.loading import read_dictionaries
from dictionaries.reading import Skipped, merge_nouns
from dictionaries.webster.heads import plain_spelling

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def parts(shared):
    return read_dictionaries(sorted((shared / "data/webster/pg660-670").iterdir()), Skipped())


@pytest.fixture(scope="module")
def nouns(parts):
    return {noun.word: noun for noun in merge_nouns(noun for part in parts for noun in part.nouns)}


def letters(text):
    return re.sub("[^a-z]", "", text.lower())


def numbered_senses(noun):
    return {sense.id.rstrip("abcdefghijklmnopqrstuvwxyz") for sense in noun.senses}


def tagged_entries(path):
    """Each entry's headword, part of speech and count of numbered senses, from the tags alone."""
    entries = []
    for paragraph in re.split(r"<p>", read_text(path).replace("\n", " ")):
        if head := re.match(r"[\s{|]*(?:<!.*?!>\s*)?<hw>(.*?)</hw>", paragraph):
            tags = re.findall("<pos>(.*?)</pos>", re.split(r"<def>|\[", paragraph)[0])
            entries.append(
                [letters(html.unescape(re.sub("<.*?>|&\\?;", "", head[1]))), re.sub("<.*?>", "", " ".join(tags)), []]
            )
        if entries:
            entries[-1][2] += re.findall(r"<sn>(?:<b>)?\s*(\d+)", paragraph)
            if entries[-1][1] != "n." and re.search(r"--\s+<pos><i>n\.</i></pos>[^=]*?<def>", paragraph):
                entries[-1][1:] = "n.", []  # a noun that is run on after an adjective or a verb
    # Sense 1 may have no number.
    return [(word, pos, len(numbers) + (numbers[:1] != ["1"])) for word, pos, numbers in entries]


def agreement_on_r(shared, parts):
    entries = tagged_entries(shared / "data/webster/pgw050r-tagged.txt.gz")
    tagged = Counter((word, size) for word, pos, size in entries if re.search(r"(?<!vb\. )\bn\b", pos))
    # The tags cannot say whether an entry without a part of speech is a noun.
    undecided = Counter((word, size) for word, pos, size in entries if not pos)
    (volume,) = [part for part in parts if part.part == "r"]
    parsed = Counter(
        (letters(noun.word), size)
        for noun in volume.nouns
        for size in Counter(key.rpartition(".")[0] for key in numbered_senses(noun)).values()
    )
    return tagged, parsed - (undecided & (parsed - tagged))


def test_letter_r_agrees_with_the_tagged_file(shared, parts):
    tagged, parsed = agreement_on_r(shared, parts)
    assert tagged.total() > 2500
    assert (tagged & parsed).total() / (tagged | parsed).total() >= 0.995


def test_counts(nouns):
    # The published 59,438 and 12,899 leave out the compounds that have no part of speech, and lettered sub-senses.
    simple = [noun for word, noun in nouns.items() if " " not in word]
    assert len(simple) == pytest.approx(59_438, rel=0.02)
    assert sum(len(numbered_senses(noun)) > 1 for noun in simple) == pytest.approx(12_899, rel=0.02)
    assert {"sea horse", "water glass", "light year"} <= nouns.keys()


def test_bat_has_the_five_senses_of_the_thesis_and_then_the_supplement(nouns):
    ids = [sense.id for sense in nouns["bat"].senses]
    assert ids[:6] == ["bat.1.1", "bat.1.2", "bat.1.3", "bat.1.4", "bat.2.1", "bat.sup1.1"]
    assert all(".sup" in key for key in ids[5:])


def test_ids_are_unique_across_the_files(nouns):
    assert all(len({sense.id for sense in noun.senses}) == len(noun.senses) for noun in nouns.values())


def test_hardly_any_definition_holds_debris(nouns):
    debris = re.compile(r"[\[\]{}<*`\ufffd]|&\S+;|\(\?\)|\bShak\.|\b(?:AS|OE|OF|Icel)\. ")
    assert sum(bool(debris.search(sense.definition)) for noun in nouns.values() for sense in noun.senses) < 40


def test_the_two_layouts_agree(shared, nouns):
    (part,) = read_dictionaries([shared / "data/webster/pg29765-A-to-ABLET.txt"], Skipped())
    ours = {(sense.id, letters(sense.definition)) for noun in part.nouns for sense in noun.senses}
    theirs = {(sense.id, letters(sense.definition)) for noun in nouns.values() for sense in noun.senses}
    assert len(ours) > 170
    assert len(ours & theirs) / len(ours) > 0.93  # the two were typed apart, with different slips


def test_the_tagged_edition_gives_the_senses_of_the_plain_one(shared, parts):
    (tagged,) = read_dictionaries([shared / "data/webster/pgw050r-tagged.txt.gz"], Skipped())
    (plain,) = [part for part in parts if part.part == tagged.part == "r"]
    ours, theirs = ({(s.id, s.definition) for noun in part.nouns for s in noun.senses} for part in (tagged, plain))
    assert len(ours & theirs) / len(ours | theirs) > 0.998


def test_gcide_agrees_with_webster(nouns, need):
    path = Path("/usr/share/dictd/gcide.dict.dz")
    need(path.exists(), "Debian's dict-gcide")
    (part,) = read_dictionaries([path], Skipped())
    gcide = {
        plain_spelling(noun.word): {letters(plain_spelling(s.definition)) for s in noun.senses} for noun in part.nouns
    }
    both = [(gcide[key], noun) for word, noun in nouns.items() if (key := plain_spelling(word)) in gcide]
    same = [letters(plain_spelling(sense.definition)) in theirs for theirs, noun in both for sense in noun.senses]
    print(f"nouns {len(both) / len(nouns):.2%}, definitions {sum(same) / len(same):.2%}")
    assert len(both) / len(nouns) > 0.99
    assert sum(same) / len(same) > 0.945  # GCIDE's editors have reworded many of the others
