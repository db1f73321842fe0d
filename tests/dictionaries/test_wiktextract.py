import gzip
import json

import pytest

from dictionaries import spool
from dictionaries.loading import save_dictionaries
from store.errors import InputError
from store.nouns import find_noun, get_noun
from store.records import Quotation


def entry(word, *senses, pos="noun", code="en", **fields):
    senses = [{"glosses": [sense]} if isinstance(sense, str) else sense for sense in senses]
    return json.dumps({"word": word, "pos": pos, "lang_code": code, "senses": senses, **fields}) + "\n"


LINES = [
    entry("topo", "mole", code="es"),
    entry("MOLE", "A listening device."),
    entry(
        "mole",
        {
            "glosses": ["A burrowing mammal."],
            "raw_glosses": ["(zoology, dated) A burrowing mammal."],
            "topics": ["biology", "sciences", "zoology"],
            "tags": ["countable", "dated"],
            "examples": [{"text": "A mole dug here."}, {"text": "Blind as a\nmole.", "ref": "1850, A. Writer:"}],
        },
        forms=[{"form": "moles", "tags": ["plural"]}, {"form": "moule", "tags": ["alternative", "obsolete"]}],
    ),
    entry("mole", "To dig.", pos="verb"),
    entry(
        "mole", "A structure:", {"glosses": ["A structure:", "A pier."]}, {"tags": ["no-gloss"]}, etymology_number="2"
    ),
    entry("moles", {"glosses": ["plural of mole"], "tags": ["form-of", "plural"]}),
    entry("mol", {"glosses": ["Alternative form of topmole"], "alt_of": [{"word": "topmole"}]}),
    entry("topmole", "A unit."),
]


def test_senses_credit_their_page(load):
    (sense,) = load("en.jsonl", entry("sea bass", "A fish.", head_templates=[]).encode())["sea bass"].senses
    assert (sense.source, sense.licence) == ("https://en.wiktionary.org/wiki/sea_bass", "CC BY-SA 4.0")


def test_the_entries_of_a_word_become_one_noun(load, db):
    nouns = load("en.jsonl.gz", gzip.compress("".join(LINES).encode()))
    assert nouns.keys() == {"mole", "mol", "topmole"}
    mammal, pier, device = nouns["mole"].senses
    assert (nouns["mole"].plurals, nouns["mole"].variants) == (("moles",), ())
    assert (mammal.labels, mammal.examples) == (("Zoology", "dated"), ("A mole dug here.",))
    assert mammal.quotations == (Quotation("Blind as a mole.", "1850, A. Writer"),)
    assert (pier.definition, pier.homograph, device.definition) == ("A structure: A pier.", 2, "A listening device.")
    save_dictionaries(db, load.parts)
    assert get_noun(db, "mol").senses[0].definition.endswith(": A unit.")


def test_ids_do_not_depend_on_the_order_of_the_lines(load):
    def ids(lines):
        return {(sense.id, sense.definition) for sense in load("en.jsonl", "".join(lines))["mole"].senses}

    assert ids(LINES) == ids(LINES[::-1]) == ids(LINES * 2)


def test_choosing_a_language(load):
    assert load("all.jsonl", "".join(LINES), "es").keys() == {"topo"}
    assert (load.parts[0].dictionary, load.parts[0].language) == ("all-es", "es")
    assert load("one.jsonl", LINES[0]).keys() == {"topo"}
    assert load.parts[0].language == "es"
    with pytest.raises(InputError, match=r"languages: es, fr\. Choose one with --lang"):
        load("two.jsonl", LINES[0] + entry("taupe", "mole", code="fr"))


def test_a_file_that_is_too_large_to_hold_gives_the_same_nouns(load, db, monkeypatch):
    held = load("en.jsonl", "".join(LINES))
    monkeypatch.setattr(spool, "MAX_HELD", 2)
    assert load("en.jsonl") == held
    assert not isinstance(load.parts[0].nouns, list)
    save_dictionaries(db, load.parts)
    load("en.jsonl", "".join(LINES[:-1]))
    assert save_dictionaries(db, load.parts).retired == 1
    assert find_noun(db, "topmole") is None


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (LINES[3][:30], "line 2 is not one whole JSON object"),
        ('{"pos": "noun", "a": ' + "[" * 100_000 + "}", "line 2 is not one whole JSON object"),
        ('{"pos": "noun", "word": 3}', "line 2 is not an entry"),
    ],
    ids=range(3),
)
def test_faults_are_named(load, line, message):
    with pytest.raises(InputError, match=message):
        load("en.jsonl", LINES[1] + line)


def test_real_records(load, shared):
    nouns = load(shared / "data/wiktextract/en-en-extract.jsonl")
    assert [sense.fields for sense in nouns["wain"].senses] == [(), ("Poetry", "Mythology")]
    assert (nouns["falcon"].plurals, len(nouns["falcon"].senses)) == (("falcons",), 4)
