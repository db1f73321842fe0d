"""The parsers against the complete text, and against its independently tagged letter R."""

import html
import re
from collections import Counter

import pytest

from dictionaries.files import read_text
from dictionaries.loading import read_dictionaries
from dictionaries.reading import Skipped, merge_nouns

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
