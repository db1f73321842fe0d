"""The tagged Webster and GCIDE. The entries are made up, in the real layouts."""

import pytest

from dictionaries.webster.heads import headwords
from store.records import Phrase, Quotation

PLAIN = """Rail (r&amacr;l), n.; pl. Railes (-z). [F. r&acirc;le.] 1. (Zo&ouml;l.) A shy marsh bird; as, a water rail.

\tThe rail ran off among the reeds.

\tCowper.

2. A bar; specifically: (a) One of a fence. (b) One of a track. [Obs.] Moxon.

Rail saw (Mach.), a saw for cutting rails.

Rail, v. i. To scold.
"""
TAGGED = """<p><hw>Rail</hw> (r&amacr;l), <pos><i>n.</i></pos>; <i>pl.</i> <plw><b>Railes</b></plw> (-z). [F.
<i>r&acirc;le</i>, Gr. <grk>"ra`los</grk>.] <sn><b>1.</b></sn> <i>(Zo&ouml;l.)</i> <def>A shy marsh bird; as, a water
<i>rail</i>.</def></p>

<p><blockquote>The <i>rail</i> ran off<BR>
among the reeds.</blockquote> <i>Cowper.</i></p>

<p><! p. 12 !></p>

<p><sn><b>2.</b></sn> <def>A bar; specifically:</def> <sd><i>(a)</i></sd> <def>One of a fence.</def>
<sd><i>(b)</i></sd> <def>One of a track.</def> [Obs.]  <i>Moxon.</i></p>

<p><col><b>Rail saw</b></col> <i>(Mach.)</i>, <cd>a saw for cutting rails.</cd></p>

<p><hw>Rail</hw>, <pos><i>v. i.</i></pos> <def>To scold.</def></p>
"""
GCIDE = r"""00-database-short
   A small dictionary

Rail \Rail\ (r[=a]l), n.; pl. {Railes} (-z). [F. r[^a]le.]
   1. (Zool.) A shy marsh bird; as, a water rail.
      [1913 Webster]

            The rail ran off among the reeds.     --Cowper.
      [1913 Webster]

   Note: It is seldom seen.

               The rail is a voice and no more.   --Gay.

   2. A bar; specifically:
      (a) One of a fence.
          [1913 Webster]
      (b) One of a track. [Obs.] --Moxon.
          [1913 Webster +PJC]

   {Rail saw} (Mach.), a saw for cutting rails.
      [1913 Webster]

Rail \Rail\, v. i.
   To scold.
   [1913 Webster] Ragout
"""
ADDED = r"""
Rago^ut \Ra*go[^u]t"\, Ragoo
\Ra*goo"\, n.
   Hence: (Cookery) A stew[2] of 90[deg], served in a

   {Ragout dish} with bread. --Mrs. Glasse.
   [Webster 1913 Suppl.]

router \router\ n.
   a plane for cutting grooves. -- {rout"ed}, a.

   Syn: router plane, groover.
        [WordNet
        sense 1]

Rhine \Rhine\ prop. n.
   a river of Europe.
   [WordNet 1.5]
"""


@pytest.mark.parametrize(("text", "name"), [(TAGGED, "webster-tagged"), (GCIDE, "gcide")], ids=["tagged", "gcide"])
def test_an_edition_gives_what_the_plain_one_does(load, text, name):
    plain = load("plain.txt", PLAIN)
    assert load("edition", text) == plain
    assert load.parts[0].dictionary == name
    assert [sense.id for sense in plain["rail"].senses] == ["rail.1.1", "rail.1.2a", "rail.1.2b"]
    assert plain["rail"].senses[0].quotations == (Quotation("The rail ran off among the reeds.", "Cowper"),)
    assert plain["rail"].phrases == (Phrase("rail saw", "a saw for cutting rails."),)


def test_what_gcide_adds_to_webster(load):
    nouns = load("gcide.dict", GCIDE + ADDED)
    (stew,), (router,) = nouns["ragoût"].senses, nouns["router"].senses
    assert stew.definition == "Hence: A stew of 90°, served in a Ragout dish with bread."
    assert (stew.fields, nouns["ragoût"].variants) == (("Cookery",), ("ragoo", "ragout"))
    assert (router.definition, router.synonyms) == ("A plane for cutting grooves.", ("router plane", "groover"))
    assert nouns["rhine"].lemma == "Rhine"


@pytest.mark.parametrize(
    ("forms", "words"),
    [
        ('{ Ba*zaar" Ba*zar" } (?)', ["bazaar", "bazar"]),
        ('{ Hood" mold`ing Hood" mould`ing }', ["hood molding", "hood moulding"]),
        ('I*van" I*van"o*vitch', ["ivan ivanovitch"]),
        ('Dog" day` or Dog"day`', ["dog day", "dogday"]),
    ],
)
def test_spellings_without_a_comma_between_them(forms, words):
    assert headwords(forms) == words


def test_slips_of_the_plain_edition(load):
    nouns = load(
        "plain.txt",
        'Ky"mo*gram (?), n. A tracing.\n\nL (l). 1. The twelfth letter.\n\n2. As a numeral, fifty.\n\n'
        'La*drone" (?), n., pl. Ladrones (-z). A thief.\n\n'
        "Loach (?), n. A fish; as, the stone loach (N. Barbatula). Walton.&?;\n",
    )
    assert [len(noun.senses) for noun in nouns.values()] == [1, 1, 1]
    assert (nouns["ladrone"].plurals, nouns["ladrone"].senses[0].usage) == (("ladrones",), ())
    assert nouns["loach"].senses[0].definition == "A fish."
