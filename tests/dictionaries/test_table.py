import bz2
import gzip
import lzma
import zipfile

import pytest

from dictionaries.loading import read_dictionaries
from dictionaries.reading import Skipped
from store.errors import InputError

TABLE = 'word,id,definition\nbat,1,"A club, of wood"\ncafé,2,A small restaurant\nbat,3,A mammal\n'
SENSES = [("bat", "1", "A club, of wood"), ("bat", "3", "A mammal"), ("café", "2", "A small restaurant")]


@pytest.fixture
def read(tmp_path):
    def read(content, name="senses.csv"):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        (part,) = read_dictionaries([path], Skipped())
        assert part.dictionary == "senses"
        return part.nouns

    return read


def senses(nouns):
    return [(noun.lemma, sense.id, sense.definition) for noun in nouns for sense in noun.senses]


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        TABLE.encode("utf-16"),
        TABLE.encode("utf-8-sig"),
        TABLE.replace("\n", "\r\n").encode("cp1252"),
        TABLE.replace("é", "e\u0301"),
        "My senses\n\n" + TABLE.replace("word,id,definition", "Word, ID, Definitions") + ",,\n",
        TABLE.replace(",", ";").replace("; ", ", "),
        TABLE.replace(",", "\t").replace("\t ", ", ").replace('"', ""),
        TABLE.replace("bat", "Bat").replace("café", "Café"),
        TABLE + "bat,3,A mammal\n",
        gzip.compress(TABLE.encode()),
        bz2.compress(TABLE.encode()),
        lzma.compress(TABLE.encode()),
    ],
    ids=range(13),
)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    assert senses(read(content)) == SENSES


def test_an_archive_may_hold_other_files(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("words/senses.csv", TABLE)
        archive.writestr("ReadMe.txt", "Our senses.")
    assert senses(read(None, "all.zip")) == SENSES


def test_a_quotation_mark_in_plain_tsv_is_text(read):
    nouns = read('word\tid\tdefinition\nbat\t1\t"Flittermouse" to some\nbat\t2\tA club\n')
    assert senses(nouns) == [("bat", "1", '"Flittermouse" to some'), ("bat", "2", "A club")]


def test_ids_that_are_not_given_survive_sorting(read):
    first = senses(read("word,definition\nbat,A club\nbat,A mammal\n"))
    assert senses(read("word,definition\nbat,A mammal\nbat,A club\n")) == first[::-1]
    assert first[0][1] != first[1][1]


def test_optional_columns(read):
    (noun,) = read("word,definition,examples,field,usage,plural\nox,A bovine,an ox; a cow|two oxen,Zoology,Rare,oxen\n")
    assert (noun.senses[0].examples, noun.senses[0].labels) == (("an ox; a cow", "two oxen"), ("Zoology", "rare"))
    assert noun.plurals == ("oxen",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,gloss\nbat,A club\n", 'line 1: the header has no column "definition"'),
        ("word,definition,word\nbat,A club,x\n", 'two columns are called "word"'),
        ("word,definition\nbat,A club, of wood\n", "line 2: the row has more cells"),
        ('word,definition\nbat,"A club\nbow,A knot\n', "line 2: unexpected end"),
        ("word,definition\nbat,A club\n,A mammal\n", "line 3: the word is missing"),
        ("word,id,definition\nbat,1,A club\nbat,1,A mammal\n", 'line 3: "bat" has the sense "1" on line 2'),
        ("word,id,definition\nbat,none,A club\n", "another id"),
        ("word,definition\n", "defines no nouns"),
        ("Dear diary,\n", "not a dictionary in a known format"),
        (gzip.compress(TABLE.encode())[:-12], "damaged or incomplete"),
    ],
    ids=range(10),
)
def test_faults_are_named(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)
