from pathlib import Path

import pytest

from dictionaries.loading import read_dictionaries
from dictionaries.reading import Skipped
from store.errors import InputError
from store.records import Noun, Sense

DATA = """\
  1 A licence.
00000001 06 n 02 lamp 0 light_source 0 000 | a thing that shines
00000002 06 n 02 glim 0 dip 1 002 @ 00000001 n 0000 ;c 00000003 n 0000 | (seamanship) a lamp; small; "douse the glim"
00000003 04 n 01 seamanship 0 000 | skill at sea
00000004 15 n 02 Glim 0 Port_Glim 0 000 | a harbour
"""
INDEX = "glim%1:06:00:: 00000002 2 3\nglim%1:15:00:: 00000004 1 7\nglim%2:29:00:: 00000009 1 0\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data.noun").write_text(DATA)
    (tmp_path / "index.sense").write_text(INDEX + "port_glim%1:15:00:: 00000004 1 0\n")
    (tmp_path / "noun.exc").write_text("glimmen glim\nglim glim\n")
    return tmp_path


def test_senses_come_in_order_of_rank_with_their_keys(folder):
    glim, port = read_dictionaries([folder], Skipped())[0].nouns
    lamp = Sense(
        "glim%1:06:00::",
        "a lamp; small",
        fields=("seamanship",),
        examples=("douse the glim",),
        synonyms=("dip",),
        related=("lamp", "light source"),
        count=3,
    )
    assert glim == Noun(
        "glim", (Sense("glim%1:15:00::", "a harbour", synonyms=("Port Glim",), count=7), lamp), ("glimmen",)
    )
    assert port.lemma == "Port Glim"


def test_a_missing_or_foreign_index_is_named(folder):
    (folder / "index.sense").write_text("glim%1:06:00:: 00000099 1 0\n")
    with pytest.raises(InputError, match="line 1 does not match"):
        read_dictionaries([folder], Skipped())
    (folder / "index.sense").unlink()
    with pytest.raises(InputError, match="wordnet-sense-index"):
        read_dictionaries([folder], Skipped())


@pytest.mark.slow
def test_wordnet_3_has_the_counts_of_its_manual(need):
    folder = Path("/usr/share/wordnet")
    need((folder / "index.sense").exists(), "Debian's wordnet-base and wordnet-sense-index")
    nouns = read_dictionaries([folder], Skipped())[0].nouns
    assert (len(nouns), sum(len(noun.senses) for noun in nouns)) == (117_798, 146_312)
