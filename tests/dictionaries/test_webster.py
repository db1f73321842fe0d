"""Both layouts, on made-up entries."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dictionaries.reading import Skipped
from dictionaries.webster import single, volumes
from store.records import Phrase, Quotation, Reference

VOLUME = """\
Glim (gl&ibreve;m), n.; pl. Glimmen (-men) or Glims. [AS. glim [a spark]. See Gleam.] 1. A small lamp; as, \
a glim for the stairs; a ship's glim; hence, any light. "A glim in the window." Sir T. Nobody.

\tThe glim burnt low,
\tAnd so did we.


Neh. i. 3.

2. (Naut. & Mil.) A signal; specifically: (a) One shown at the mast- head. [Obs.] Shak.

\tHoist the glim.
\t2. Cor. iv. 6.

<! p. 12 !>

(b) pl. A row of lamps (&?;). See Lantern, and Beacon.

2. Same as Glow, n., 2.

Such lamps were once common, and are so no longer.

Glim oil (Com.), oil for lamps. Knight. -- To douse the glim, to put out the light.

Glim, v. t. To light.

Glim, n. [Written also glym.] (Zoöl.) A firefly. [Prov. Eng.] -- Glim"mish, a.

Syn. -- Glowworm; spark.

{ ||Glo*bæ"a (?), Glo*be"ra (?), } n. pl. [Obs.]

1. Round things.

2. Pills. Brande & C.

Glum"pish (?), a. Sullen. -- n. A sullen person.

Gnat" lamp` (?). A lamp that draws gnats.

Gno"mo- (?). A prefix for dwarfs.

Gnum"bly (?). In a numb way.

Gomb"er (?), n. A native or inhabitant of Gomb.

===== 1913 Supplementary Section: "New Words" =====

Glim, n. An electric torch. [Slang, U. S.]

Glim switch. (Elec.) A switch for a torch.
"""

SINGLE = """\
*** START OF THE PROJECT GUTENBERG EBOOK ***

GLIM
Glim, n.; pl. Glims. Etym: [L. glimus, Gr.

1. A small lamp, such as is carried upstairs at night by those who go
late to bed. [Obs.]
The glim burnt low, and so did we, until at last the morning came in.
Dryden.

2. (Naut.)

Defn: A signal. See Lantern, n.,

2.

3. (Mil.)
(a) A watch fire.
(b) A sentry's lamp. Glim oil (Com.), oil for lamps.
 -- To douse the glim, to put out the light.

Note: The word is rare.

M.
N. - .

GLIM
Glim, v. t.

Defn: To light.

GLOBULE; GLOBULET
Glob"ule, Glob"u*let, n. Etym: [F., fr. Gr. (Min.)

Defn: A small ball. Boyle.
 -- Glob"u*lar, a.

*** END OF THE PROJECT GUTENBERG EBOOK ***

LICENCE
Licence, n.

Defn: No part of the book.
"""


def read(layout, text, skipped=None):
    parts = layout.read(text, Path("webster.txt"), skipped or Skipped())
    return {part.part: {noun.word: noun for noun in part.nouns} for part in parts}


@pytest.fixture(scope="module")
def nouns():
    return read(volumes, VOLUME)["fgh"]


def test_senses_are_numbered_by_homograph_and_hold_only_their_definitions(nouns):
    assert [(sense.id, sense.definition, sense.labels) for sense in nouns["glim"].senses] == [
        ("glim.1.1", "A small lamp; hence, any light.", ()),
        ("glim.1.2a", "A signal; specifically: One shown at the mast-head.", ("Nautical", "Military", "obsolete")),
        ("glim.1.2b", "A signal; specifically: A row of lamps.", ("Nautical", "Military", "plural")),
        ("glim.1.3", "Same as Glow, n., 2.", ()),
        ("glim.2.1", "A firefly.", ("Zoology", "provincial", "England")),
    ]


def test_examples_quotations_and_references_go_to_their_senses(nouns):
    lamp, masthead, row, same, firefly = nouns["glim"].senses
    assert lamp.examples == ("a glim for the stairs", "a ship's glim")
    assert lamp.quotations == (
        Quotation("A glim in the window.", "Sir T. Nobody"),
        Quotation("The glim burnt low, And so did we.", "Neh. i. 3"),
    )
    assert (masthead.quotations, row.quotations) == ((Quotation("Hoist the glim.", "2. Cor. iv. 6"),), ())
    assert row.related == ("lantern", "beacon")
    assert same.see == Reference("glow", "2")
    assert firefly.synonyms == ("glowworm", "spark")


def test_forms_and_phrases(nouns):
    glim = nouns["glim"]
    assert (glim.plurals, glim.variants) == (("glimmen", "glims"), ("glym",))
    assert glim.phrases == (Phrase("glim oil", "oil for lamps."), Phrase("to douse the glim", "to put out the light."))
    assert nouns["globæa"].variants == ("globera", "globaea")
    assert nouns["gomber"].lemma == "Gomber"


def test_labels_of_an_entry_apply_to_all_its_senses(nouns):
    assert [(sense.definition, sense.usage) for sense in nouns["globæa"].senses] == [
        ("Round things.", ("plural", "obsolete")),
        ("Pills.", ("plural", "obsolete")),
    ]


def test_compounds_and_run_on_nouns_are_kept_and_the_rest_is_reported():
    skipped = Skipped()
    nouns = read(volumes, VOLUME, skipped)["fgh"]
    assert [*nouns] == ["glim", "globæa", "glumpish", "gnat lamp", "gomber"]
    assert nouns["glumpish"].senses[0].definition == "A sullen person."
    assert [(VOLUME.split("\n")[line - 1][:4], reason) for _, line, reason, _ in skipped.items] == [
        ("Glim", "entries for other parts of speech"),
        ('Gno"', "prefixes and suffixes"),
        ("Gnum", "entries with no part of speech that do not read as nouns"),
    ]


def test_the_supplement_has_ids_of_its_own():
    nouns = read(volumes, VOLUME)["~supplement"]
    assert [sense.id for noun in nouns.values() for sense in noun.senses] == ["glim.sup1.1", "glim_switch.sup1.1"]


def test_the_wrapped_layout():
    nouns = read(single, SINGLE)[single.NAME]
    assert [(sense.id, sense.definition, sense.labels) for noun in nouns.values() for sense in noun.senses] == [
        ("glim.1.1", "A small lamp, such as is carried upstairs at night by those who go late to bed.", ("obsolete",)),
        ("glim.1.2", "A signal.", ("Nautical",)),
        ("glim.1.3a", "A watch fire.", ("Military",)),
        ("glim.1.3b", "A sentry's lamp.", ("Military",)),
        ("globule.1.1", "A small ball.", ("Mineralogy",)),
    ]
    assert [quotation.author for quotation in nouns["glim"].senses[0].quotations] == ["Dryden"]
    assert [phrase.text for phrase in nouns["glim"].phrases] == ["glim oil", "to douse the glim"]
    assert (nouns["glim"].plurals, nouns["globule"].variants) == (("glims",), ("globulet",))


def test_each_layout_recognises_only_itself():
    assert [layout.recognises(text) for layout in (volumes, single) for text in (VOLUME, SINGLE)] == [1, 0, 0, 1]


@pytest.mark.parametrize(("layout", "text"), [(volumes, VOLUME), (single, SINGLE)], ids=["volumes", "single"])
@given(data=st.data())
def test_ids_stay_unique_when_text_is_lost_or_repeated(layout, text, data):
    for _ in range(3):
        places = st.integers(0, len(text))
        text = text[: data.draw(places)] + text[data.draw(places) :]
    for nouns in read(layout, text).values():
        ids = [sense.id for noun in nouns.values() for sense in noun.senses]
        assert len(ids) == len(set(ids))
