"""Each bilingual format, in its real layout, with our own words."""

import gzip
import json
import string
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dictionaries.bilingual import draft
from dictionaries.bilingual.formats import read_bilinguals
from dictionaries.bilingual.notation import read_line
from dictionaries.reading import Skipped
from store.bilinguals import list_bilinguals, load_bilingual_senses, load_lemma
from store.errors import InputError

BAT = [("night flier", ["chauve-souris f"]), ("club", ["batte f", "bâton m"])]

DSL = r"""#NAME "Pocket"
#INDEX_LANGUAGE "English"
#CONTENTS_LANGUAGE "French"

bat
	[b][c darkblue]~[/c][/b] [p]<n>[/p] [c gray]/bæt/[/c] (night flier)
	[m1]chauve-souris [p]<f>[/p][/m]

bat
	[b][c darkblue]~[/c][/b] [p]<n>[/p] [i](club)[/i]
	[m1]batte [p]<f>[/p], bâton [p]<m>[/p] \[Quebec\][/m]

bat
	[b][c darkblue]~[/c][/b] [p]<v>[/p] [i](to hit)[/i]
	[m1]frapper[/m]

cudgel
	[b][c darkblue]~[/c][/b] [p]<n>[/p] [i](short club)[/i]
	SEE: <<bat>>

furry
	[b][c darkblue]~[/c][/b] [p]<adj>[/p] [i](with fur)[/i]
	[m1]poilu[/m]
"""
LINGVO = r"""#NAME "Pocket"
bat
bat{ (2)}(t)
	[m0][b]I[/b] [t]bat[/t] [p]n[/p][/m] {{checked}}
	[m1]1) [com]([i]night flier[/i])[/com] [trn]chauve-souris [i]f[/i][/trn][/m]
	[m2][*][ex][lang id=1033]a bat roost[/lang] — un gîte[/ex][/*][/m]
	[m1]2) [i]club[/i] [trn]batte [p]f[/p]; bâton [p]m[/p][/trn][/m]
	[m0][b]II[/b] [p]v[/p][/m]
	[m1][trn]frapper[/trn][/m]
"""
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<entry><form><orth>bat</orth></form><gramGrp><pos>n</pos></gramGrp>
<sense><cit type="trans" xml:lang="fr"><quote>chauve-souris</quote><gramGrp><gen>fem</gen></gramGrp></cit>
  <sense><def>night flier</def></sense></sense>
<sense><def>club</def><cit type="trans"><quote>batte</quote><gen>f</gen></cit>
  <cit type="example"><quote>a new bat</quote><cit type="trans"><quote>une batte neuve</quote></cit></cit>
  <cit type="trans"><quote>bâton</quote><gramGrp><gram type="gender">masculine</gram></gramGrp></cit></sense></entry>
<entry><form><orth>bat</orth></form><gramGrp><pos>v</pos></gramGrp>
<sense><cit type="trans"><quote>frapper</quote></cit></sense></entry>
</body></text></TEI>"""
WIKTEXTRACT = json.dumps(
    {
        "word": "bat",
        "pos": "noun",
        "lang_code": "en",
        "senses": [
            {
                "glosses": ["night flier"],
                "translations": [{"code": "fr", "word": "chauve-souris", "tags": ["feminine"]}],
            }
        ],
        "translations": [
            {"lang_code": "fr", "sense": "club", "word": "batte", "tags": ["feminine"]},
            {"lang_code": "es", "sense": "club", "word": "bate"},
            {"lang_code": "fr", "sense": "club", "note": "no word"},
            {"lang_code": "fr", "sense": "club", "word": "bâton (rare)", "tags": ["masculine"]},
        ],
    }
)
TABLE = """Our glossary

Word;Translation;Gender;Definition
bat;chauve-souris;F;night flier
;;;
bat;batte | bâton;f | m;club
"""
THESIS = """<poly><noun plural="bats">bat</noun>
<meaning><def>night flier</def><trans gender="f">chauve-souris</trans><ex>A bat left the barn.</ex></meaning>
<meaning><def>club</def><trans gender="f">batte</trans><trans gender="m">bâton</trans>
<trans lang="es">bate</trans></meaning></poly>"""


@pytest.fixture
def read(tmp_path):
    def read(name, content, to="fr"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        (bilingual,) = read_bilinguals([tmp_path / name], Skipped(), target=to)
        return bilingual

    return read


def outline(bilingual, word="bat"):
    return [(s.gloss, [f"{e.lemma} {e.gender}".strip() for e in s.equivalents]) for s in bilingual.entries[word]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.dsl", DSL),
        ("a.dsl", DSL.replace("\n", "\r\n").encode("utf-16")),
        ("a.dsl.dz", gzip.compress(DSL.encode("utf-16-le"))),
        ("a.dsl", LINGVO),
        ("a.tei", TEI),
        ("a.jsonl", WIKTEXTRACT),
        ("a.csv", TABLE.encode("cp1252")),
        ("a.xml", THESIS),
    ],
    ids=["dsl", "utf-16", "dictzip", "lingvo", "tei", "wiktextract", "table", "thesis"],
)
def test_every_format_gives_the_same_senses(read, name, content):
    assert outline(read(name, content)) == BAT


def test_dsl_has_languages_references_notes_and_adjectives(read):
    bilingual = read("a.dsl", DSL, to="")
    assert (bilingual.source, bilingual.target, bilingual.adjectives) == ("en", "fr", {"poilu"})
    assert outline(bilingual, "cudgel") == [("short club", ["batte f", "bâton m"])]
    assert [e.note for e in bilingual.entries["bat"][1].equivalents] == ["", "Quebec"]
    assert read("b.dsl", LINGVO).entries.keys() == {"bat", "batt"}


def test_a_rare_word_is_not_taken_for_the_usual_one(read):
    (sense,) = read("a.csv", "word,translation\nhouse,logis;maison\n").entries["house"]
    assert sense.equivalents[1].share > 20 * sense.equivalents[0].share


def test_dictd(tmp_path):
    digits = f"{string.ascii_uppercase}{string.ascii_lowercase}0123456789+/"
    entries = {
        "00databaseshort": "Pocket\nEnglish-French\n",
        "bat": "bat /bæt/ <n>\n1. chauve-souris <fem>\nnight flier\n2. batte <fem>, bâton <masc>\nclub\n see: {bats}\n",
    }
    index, start = "", 0
    for word, entry in entries.items():
        size = len(entry.encode())
        index += f"{word}\t{digits[start]}\t{digits[size // 64]}{digits[size % 64]}\n"
        start += size
    content = tmp_path / "freedict-eng-fra.dict.dz"
    content.write_bytes(gzip.compress("".join(entries.values()).encode()))
    with pytest.raises(InputError, match="two files"):
        read_bilinguals([content], Skipped())
    (tmp_path / "freedict-eng-fra.index").write_text(index)
    (bilingual,) = read_bilinguals([tmp_path], Skipped())
    assert (bilingual.target, [*bilingual.entries], outline(bilingual)) == ("fr", ["bat"], BAT)
    content.write_bytes(gzip.compress(b"another\nfile\n"))
    with pytest.raises(InputError, match="does not fit"):
        read_bilinguals([content], Skipped())


@pytest.mark.parametrize(
    ("name", "content", "to", "message"),
    [
        ("a.dsl", DSL, "es", 'has "fr" where "es" is expected'),
        ("a.dsl", DSL, "en", "opposite direction"),
        ("a.csv", TABLE, "", "does not say which language"),
        ("a.csv", "word,meaning\nbat,batte\n", "fr", 'no column "translation"'),
        ("a.csv", "word,translation,gender\nbat,batte,green\n", "fr", 'line 2: "green" is not a gender'),
        ("a.csv", "word,translation,language\nbat,batte,fr\nbat,bate,es\n", "", "several languages"),
        ("a.jsonl", WIKTEXTRACT, "de", "translates no noun"),
        ("a.jsonl", WIKTEXTRACT.replace('"batte"', "7"), "fr", "line 1 is not an entry"),
        ("a.tei", TEI[:-30], "fr", "not well-formed"),
        ("a.txt", "Just some prose.", "fr", "not a bilingual dictionary"),
        ("a.csv", "word,translation,id\n" + "".join(f"a,b,{n}\n" for n in range(draft.MAX_SENSES + 1)), "fr", "over"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_files_are_refused_with_the_cause(read, name, content, to, message):
    with pytest.raises(InputError, match=message):
        read(name, content, to)


def test_an_external_entity_is_not_read(read, tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    doctype = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{(tmp_path / "secret.txt").as_uri()}">]>'
    with pytest.raises(InputError, match="replace the entity &x;"):
        read("a.tei", doctype + TEI.replace("batte<", "&x;<"))


@given(st.text("ab <>[](){},;/~1.mf", max_size=40))
def test_any_line_gives_plain_words(text):
    for equivalent in read_line(text).equivalents:
        assert equivalent.lemma == " ".join(equivalent.lemma.split())
        assert not {*"<>[](){},;"} & {*equivalent.lemma}


def test_the_command_replaces_lists_and_removes(cli, db, tmp_path):
    (tmp_path / "pocket.dsl").write_text(DSL, encoding="utf-8")
    (tmp_path / "bad.csv").write_text("word,translation\n,batte\n")
    assert "line 2" in cli("harvest", "translations", "pocket.dsl", "bad.csv", "--to", "fr", status=1).stderr
    assert not list_bilinguals(db)
    cli("harvest", "translations", "pocket.dsl", "pocket.dsl", "--to", "FR")
    assert len(load_bilingual_senses(db, "bat", "en", "fr")) == 2
    assert {*load_lemma(db, "batte", "fr").headwords} == {"bat", "cudgel"}
    (tmp_path / "pocket.dsl").write_text(DSL.replace("batte", "raquette"), encoding="utf-8")
    cli("harvest", "translations", "pocket.dsl")
    assert not load_lemma(db, "batte", "fr").headwords
    assert cli("harvest", "translations").stdout == "pocket\ten → fr\t2 nouns\n"
    cli("harvest", "translations", "--remove", "pocket")
    assert not load_bilingual_senses(db, "bat", "en", "fr")


@pytest.mark.slow
def test_real_freedict_and_wiktextract(shared, need):
    dictd = Path("/usr/share/dictd/freedict-eng-spa.index")
    need(dictd.exists(), "Debian's dict-freedict-eng-spa")
    french, spanish = read_bilinguals([shared / "data/bilingual/freedict-eng-fra.tei.gz", dictd], Skipped())
    assert (french.target, outline(french, "crane"), len(french.entries) > 8000) == ("fr", [("", ["grue"])], True)
    assert (spanish.target, outline(spanish, "falcon"), len(spanish.entries) > 5000) == ("es", [("", ["halcón"])], True)
    (wiktionary,) = read_bilinguals([shared / "data/wiktextract/en-en-extract.jsonl"], Skipped(), target="fr")
    assert outline(wiktionary, "falcon")[0][1] == ["faucon m"]
