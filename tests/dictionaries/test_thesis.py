import json

import pytest

from store.errors import InputError

PRINTED = """<poly>
  <noun plural="seals">seal</noun>
  <meaning>
    <trans plural="phoques" gender="m">phoque</trans>
    <ex>Two seals lay
      on the rocks.</ex>
    <ex>The sealer went north.</ex>
  </meaning>
  <meaning>
    <trans plural="sceaux" gender="m">sceau</trans>
    <ex>The king's seal was of red wax.</ex>
  </meaning>
</poly>
"""


def test_the_layout_of_the_thesis_loads_with_its_examples_and_french(cli, tmp_path):
    (tmp_path / "seals.xml").write_text(PRINTED)
    for _ in range(2):
        assert "taken as French" in cli("harvest", "mrd", "seals.xml").stderr
    records = map(json.loads, cli("tag", "export", "--format", "jsonl", "--to", "fr").stdout.splitlines())
    assert [(r["text"][: r["end"]], r["translation"], r["origin"]) for r in records] == [
        ("Two seals", "phoque", "person"),
        ("The king's seal", "sceau", "person"),
    ]
    assert json.loads(cli("harvest", "status", "--json").stdout)["answers"] == 2


def test_entries_need_no_root(load):
    nouns = load("a.xml", f'<?xml version="1.0"?>\n{PRINTED}{PRINTED.replace("seal", "mole")}')
    assert nouns.keys() == {"seal", "mole"}
    assert nouns["seal"].senses[0].examples == ("The sealer went north.",)


def test_labels_are_not_given_to_another_dictionarys_senses(cli, tmp_path):
    (tmp_path / "first.csv").write_text("word,definition\nseal,A stamp\n")
    (tmp_path / "seals.xml").write_text(PRINTED)
    assert "`harvest use seals`" in cli("harvest", "mrd", "first.csv", "seals.xml").stderr
    assert json.loads(cli("harvest", "status", "--json").stdout)["contexts"] == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (">seal<", "><", "line 1: a <poly> needs a <noun>"),
        ("<meaning>", '<meaning id="1">', "line 9: this <meaning>"),
        ("<ex>The k", '<ex confidence="nan">The k', "line 11: an <ex> needs"),
    ],
)
def test_faults_are_named(load, old, new, message):
    with pytest.raises(InputError, match=message):
        load("a.xml", PRINTED.replace(old, new))
