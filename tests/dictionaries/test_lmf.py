import gzip

import pytest

from store.errors import InputError
from store.records import Sense

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.3.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="oewn" label="A small wordnet" language="en-GB" version="1">
    <LexicalEntry id="e0"><Lemma writtenForm="Goose" partOfSpeech="n"/><Sense id="own-7" synset="s0"/></LexicalEntry>
    <LexicalEntry id="e1">
      <Lemma writtenForm="goose" partOfSpeech="n"/><Form writtenForm="geese"/>
      <Sense id="oewn-goose__1.05.00.." synset="s1"><Count>3</Count></Sense>
      <Sense id="x-2" dc:identifier="goose%1:06:00::" synset="s2"/>
    </LexicalEntry>
    <LexicalEntry id="e2">
      <Lemma writtenForm="tailor's smoothing-iron" partOfSpeech="n"/>
      <Sense id="oewn-tailor-apos-s_smoothing--iron__1.06.00.." synset="s2"/>
    </LexicalEntry>
    <LexicalEntry id="e3"><Lemma writtenForm="bird" partOfSpeech="n"/><Sense id="b" synset="s3"/></LexicalEntry>
    <LexicalEntry id="e4"><Lemma writtenForm="goose" partOfSpeech="v"/><Sense id="v" synset="s4"/></LexicalEntry>
    <Synset id="s0" partOfSpeech="n"><Definition>a teller of rhymes</Definition></Synset>
    <Synset id="s1" partOfSpeech="n" members="e1">
      <Definition>a large   water bird</Definition>
      <SynsetRelation relType="hypernym" target="s3"/><Example>"a goose hissed"</Example>
    </Synset>
    <Synset id="s2" partOfSpeech="n"><Definition>an iron with a long neck</Definition></Synset>
    <Synset id="s3" partOfSpeech="n"><Definition>a feathered animal</Definition></Synset>
    <Synset id="s4" partOfSpeech="v"><Definition>to prod</Definition></Synset>
  </Lexicon>
</LexicalResource>
"""


def test_senses_carry_the_lexicons_licence(load):
    nouns = load("a.xml", LMF.replace('version="1">', 'license="CC BY 4.0" url="https://example.org/wn">').encode())
    assert {(sense.source, sense.licence) for sense in nouns["goose"].senses} == {
        ("https://example.org/wn", "CC BY 4.0")
    }


def test_nouns_have_sense_keys_and_their_synsets(load):
    nouns = load("wordnet.xml.gz", gzip.compress(LMF.encode()))
    assert (load.parts[0].dictionary, load.parts[0].language) == ("oewn", "en")
    assert (nouns["goose"].lemma, nouns["goose"].plurals) == ("goose", ("geese",))
    assert nouns["goose"].senses == (
        Sense("goose%1:05:00::", "a large water bird", examples=("a goose hissed",), related=("bird",), count=3),
        Sense("goose%1:06:00::", "an iron with a long neck", synonyms=("tailor's smoothing-iron",)),
        Sense("own-7", "a teller of rhymes"),
    )
    assert nouns["tailor's smoothing-iron"].senses[0].id == "tailor's_smoothing-iron%1:06:00::"
    assert load("wide.xml", LMF.replace("UTF-8", "UTF-16").encode("utf-16")) == nouns


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('synset="s3"', 'synset="s9"', 'line 15: the lexicon has no synset "s9"'),
        ('writtenForm="bird"', "", "line 15: an entry needs"),
        ("</LexicalResource>", "", "not well-formed"),
        ("to prod", "<b>" * 300 + "</b>" * 300, "depth"),
    ],
    ids=range(4),
)
def test_faults_are_named(load, old, new, message):
    with pytest.raises(InputError, match=message):
        load("wordnet.xml", LMF.replace(old, new))


@pytest.mark.parametrize(
    ("root", "body"),
    [
        ("LexicalResource", LMF[LMF.index("<LexicalResource") :].replace("a feathered animal", "&other;")),
        ("lexicon", "<lexicon><poly><noun>bat</noun><meaning><def>&other;</def></meaning></poly></lexicon>"),
    ],
    ids=["lmf", "thesis"],
)
def test_no_entity_brings_in_another_file(load, tmp_path, root, body):
    other = tmp_path / "other.txt"
    other.write_text("private")
    with pytest.raises(InputError, match="replace the entity &other;"):
        load("a.xml", f'<!DOCTYPE {root} [<!ENTITY other SYSTEM "{other.as_uri()}">]>{body}')
