import csv
import gzip
import io
import json
import re
from contextlib import suppress
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harvest.corpus import harvest_corpus
from harvest.formats.wikitext import GAP, plain_text
from harvest.html import WebPage
from harvest.limits import Limits
from harvest.occurrences import NounFinder
from harvest.sampling import Sampler, Text
from harvest.sources import STDIN, Corpus
from store.contexts import load_contexts, load_documents
from store.errors import InputError
from store.nouns import save_nouns
from store.records import Document, Noun, Sense

DUSK, SWING = "A bat flew over the café, and I saw it.", "She swung the bat at a curve ball."
BAT = Noun("bat", (Sense("1", "one"), Sense("2", "two")))
PAGE = f"""<!DOCTYPE html><title>Dusk</title><link rel="license" href="https://a.example/cc">
<meta property="article:published_time" content="2020-05-06T07:00Z">
<div class="has-sidebar"><nav><p>The bat is in the menu.</p></nav>
<div id="cookie-bar"><p>This bat wants your consent.</p></div>
<article><h1>Is a bat a bird?</h1><p>{DUSK.replace("bat", "<a href=/b>b&#97;t</a>")}</p>
<figure><figcaption>A bat hangs in a tree.</figcaption></figure><p hidden>The bat is hidden.</p>
<p>It was late in the year, and the nights had grown so cold that few insects were left for anything to eat.<br><br>
{SWING.replace(" at ", chr(10) + "  at ")}<p>We use cookies to keep the bat happy.</article>
<div class="comment"><p>What a fine bat that is.</p></div>
<div><h3><a href="/next">Next</a></h3><p>Another bat has been found.</p></div></div>"""
DUMP = f"""<?xml version="1.0"?><!DOCTYPE mediawiki [<!ENTITY secret SYSTEM "secret.txt">]>
<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">
<siteinfo><base>https://wiki.example/wiki/Main_Page</base></siteinfo>
<page><title>Talk:Dusk</title><ns>1</ns><revision><text>The bat is only talk.</text></revision></page>
<page><title>At dusk</title><ns>0</ns><id>1</id>
<revision><id>6</id><timestamp>2019-01-01T00:00:00Z</timestamp><text>The bat is an old one.</text></revision>
<revision><id>7</id><timestamp>2020-05-06T07:00:00Z</timestamp><text>{{{{Infobox|a=The bat is boxed.}}}}
[[File:A.jpg|thumb|The [[bat]] is in a picture.]]
{DUSK.replace("bat", "[[Chiroptera|''bat'']]")}&lt;ref&gt;The bat is cited.&lt;/ref&gt; The bat weighs {{{{mass}}}} now.
{SWING}
== See also ==
* The bat is listed here.
</text></revision></page></mediawiki>"""


def conllu(*sentences):
    blocks = []
    for sentence in sentences:
        words = re.findall(r"([\w/]+|[.,])( ?)", sentence)
        blocks += [
            "\t".join(
                [
                    str(n),
                    w.partition("/")[0],
                    "_",
                    w.partition("/")[2] or "_",
                    *"_____",
                    "SpaceAfter=No" * (not s) or "_",
                ]
            )
            for n, (w, s) in enumerate(words, 1)
        ] + [""]
    return "\n".join(blocks) + "\n"


def record(kind, content_type, body, url="https://a.example/dusk"):
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: <{url}>\r\nWARC-Date: 2024-01-02T00:00:00Z\r\n"
    return f"{head}Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body + b"\r\n\r\n"


def response(body, status=200, headers="Content-Type: text/html"):
    return record(
        "response", "application/http; msgtype=response", f"HTTP/1.1 {status} X\r\n{headers}\r\n\r\n".encode() + body
    )


def chunked(body):
    return b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)


PACKED = "Content-Type: text/html; charset=windows-1252\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked"
WARC = response(b"<p>The bat is not found.", 404) + response(chunked(gzip.compress(PAGE.encode("cp1252"))), 200, PACKED)
FILES = {
    "a.html": PAGE,
    "a.htm": PAGE.encode("utf-16"),
    "early-end.html": f"<html><body><p>{DUSK}</p></body></html><p>{SWING}",
    "a.warc": WARC,
    "a.warc.gz": gzip.compress(response(b"png", 200, "Content-Type: image/png")) + gzip.compress(WARC),
    "false-gzip.warc": response(PAGE.encode(), 200, PACKED),
    "one-damaged.warc": response(gzip.compress(PAGE.encode())[:99], 200, PACKED) + WARC,
    "a.wet": record("conversion", "text/plain", f"Dusk\nBuy a bat\n{DUSK}\n{SWING}\n© The bat is ours.".encode()),
    "a.xml": DUMP,
    "a.csv": f'id,text\n1,"{DUSK}"\n2,"Hello ""you"".\n{SWING}"\n',
    "excel.csv": f"My notes\r\n\r\nID; Sentence ;\r\n1;{DUSK};\r\n;;\r\n2;{SWING};\r\n".encode("cp1252"),
    "one-column.csv": f"text\n{DUSK}\n{SWING}\n",
    "a.tsv": f'id\ttext\n1\t"Look," I said. {DUSK}\n2\t"It never closes. \n3\t{SWING}\n',
    "a.conllu": conllu(DUSK, SWING, "The bat/VERB is tagged as something else."),
    "poem.txt": f"At dusk\nbody, soul\nand more\n\n{DUSK} {SWING}",
    "mixed.txt": f"{DUSK} Er bat den Lehrer um eine Antwort. Mon cœur bat très vite ce soir. {SWING}",
}


def encoded(content):
    return content.encode() if isinstance(content, str) else content


@pytest.fixture
def gather(db, tmp_path):
    save_nouns(db, "mine", "en", [BAT])
    (tmp_path / "secret.txt").write_text("\n== Leak ==\nThe bat is a secret.")

    def gather(name, content, **options):
        (tmp_path / name).write_bytes(encoded(content))
        return harvest_corpus(db, [tmp_path / name], ["bat"], **options)

    return gather


def texts(db):
    return {context.text for context in load_contexts(db, "bat")}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_its_prose_and_nothing_else(db, gather, name):
    gather(name, FILES[name])
    assert texts(db) == {DUSK, SWING}


@pytest.mark.parametrize("name", ["a.html", "a.warc.gz", "a.xml", "a.csv", "a.conllu", "mixed.txt"])
def test_standard_input_is_known_by_its_content(db, gather, monkeypatch, name):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(encoded(FILES[name]))))
    harvest_corpus(db, [STDIN], ["bat"])
    assert texts(db) == {DUSK, SWING}


@pytest.mark.parametrize(
    ("name", "document"),
    [
        ("a.warc", Document("https://a.example/dusk", "Dusk", "2020-05-06", "", "https://a.example/cc")),
        ("a.wet", Document("https://a.example/dusk", "Dusk", "2024-01-02")),
        ("a.xml", Document("https://wiki.example/wiki/At_dusk", "At dusk", "2020-05-06", "7")),
    ],
)
def test_documents_keep_their_credit(db, gather, name, document):
    gather(name, FILES[name])
    assert [*load_documents(db, load_contexts(db, "bat")).values()] == [document]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,words\n1,A bat.", "--column"),
        ("a.csv", f"id,text\n\n1,{DUSK}", "line 3: the row has more cells"),
        ("a.csv", 'id,text\n1,"A bat', "line 2: .*quotation"),
        ("a.conllu", "1\tA\t_\n", "line 1"),
        ("a.warc", WARC[:-40], "incomplete"),
        ("a.warc.gz", gzip.compress(WARC)[:-40], "incomplete"),
        ("a.xml", DUMP[:-40], "incomplete"),
        ("a.xml", "<mediawiki>" + "<a>" * 999, "not well-formed"),
        ("a.xml", DUMP.replace("</text>", "&secret;</text>"), "replace the entity &secret;"),
        ("a.html", "<div>" * 999, "nested more than 256"),
        ("a.html", "<p>" * 500_001, "500,000 tags"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_wrong_file_is_named(db, gather, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        gather(name, content)
    assert not texts(db)


def test_a_page_past_a_limit_is_counted_and_the_rest_is_read(db, gather):
    bomb = response(chunked(gzip.compress(bytes(11 * 2**20))), 200, PACKED)
    assert gather("a.warc", bomb + WARC).skipped == {"a page that has more than 10 MB": 1}
    assert texts(db) == {DUSK, SWING}


def test_a_table_may_name_its_column_or_locate_occurrences(db, gather):
    gather("a.csv", f"n,Review\n1,{SWING}", column="review")
    gather("b.csv", "id;word;text;start;end;sense\nx;bat;two bats;4;8;")
    assert texts(db) == {SWING, "two bats"}


def test_conllu_writes_contractions_once_and_parts_documents(tmp_path):
    rows = ["1 Vengo", "2-3 del", "2 de", "3 el", "3.1 ir", "4 banco"]
    words = "".join("\t".join([*row.split(), *"________"]) + "\n" for row in rows)
    (tmp_path / "a.conllu").write_text(f"# newdoc id = a\n{words}\n# newdoc id = b\n# text = Vengo del banco.\n{words}")
    found = [(text.document.title, text.body) for text in Corpus([tmp_path / "a.conllu"])]
    assert found == [("a", "Vengo del banco"), ("b", "Vengo del banco.")]


@pytest.mark.parametrize(
    ("wikitext", "expected"),
    [
        ("It is {{convert|3|to|4|m|ft}} long{{cn|date=May}}.{{sfn|A|1}} Yes.", "It is 3 to 4 m long. Yes."),
        ("A {{lang|fr|[[b|c]]}} and {{x|{{y}}}} [https://a.example d]s.", f"A c and {GAP} ds."),
        ("A.\n{|\n|b {{c\n|}}\n|}\nD&nbsp;<small>e</small><!-- f -->.[[Category:G]]", "A.\n\nD\xa0e."),
        ('See <math>{{a</math> and<ref name="b"/> [[Bat: a novel]].', f"See {GAP} and Bat: a novel."),
    ],
)
def test_wikitext(wikitext, expected):
    assert plain_text(wikitext) == expected


def test_copies_of_an_article_are_no_repeated_lines_in_any_order():
    note, rest = "Our shop has the best bat in town.", "\n\nIt was late.\n\nIt was cold.\n\nWe went home."
    bodies = [f"{DUSK}{rest}\n\n{note}", f"Printed.\n\n{DUSK}{rest}\n\n{note}", f"{SWING}\n\n{note}"]
    for order in permutations(bodies):
        sampler = Sampler([BAT], Limits())
        for body in order:
            sampler.add(Text(Document("page"), body, "a.example"))
        assert {item.context.text for item in sampler.samples["bat"].nouns} == {DUSK, SWING}


CELLS = st.text("ab ,;\t\"'\né", min_size=1).map(lambda text: f"A{text}z")


@given(st.lists(CELLS, min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_any_table_that_csv_writes_is_read_back(tmp_path_factory, cells, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("n", "text"), *enumerate(cells)])
    assert [text.body for text in Corpus([path])] == cells


@given(st.sampled_from([*FILES]), st.integers(0, 900), st.integers(0, 30), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused_with_a_message(tmp_path_factory, name, start, lost, added):
    path, content = tmp_path_factory.getbasetemp() / name, encoded(FILES[name])
    start %= len(content)
    path.write_bytes(content[:start] + added + content[start + lost :])
    with suppress(InputError):
        assert all(text.body.encode() is not None and "is a secret" not in text.body for text in Corpus([path]))


@given(st.lists(st.sampled_from(["{{", "}}", "[[", "]]", "\n{|", "\n|}", "|", "<ref>", "</ref>", "<!--", "\n", "a"])))
def test_no_open_markup_survives_in_wikitext(pieces):
    assert not re.search(r"\{\{|\[\[|<ref|<!--", plain_text(" ".join(pieces)))


@pytest.mark.slow
def test_the_real_archives(shared):
    [capture], [wet] = (Corpus([shared / f"data/text/whirlwind.warc{kind}.gz"]) for kind in ("", ".wet"))
    assert "Escopete ye un municipio" in capture.body
    assert "Escopete ye un municipio" in wet.body
    first = next(iter(Corpus([shared / "data/text/enwiki-dump-sample.xml.bz2"])))
    assert first.document.source == "https://en.wikipedia.org/wiki/Anarchism"
    assert first.body.startswith("Anarchism is a political philosophy that advocates self-governed societies")


COMMON_NOUNS = """account area body business case child city company country day door end eye fact family game
government group hand head home hour house idea issue job law life line man member money month name news night number
office page part party people place point policy post power problem question room school service side site state story
study system team thing time user video war water way week woman word work world year"""


@pytest.mark.slow
@pytest.mark.parametrize("half", [0, 1], ids=["tuned on", "held out"])
def test_contexts_lie_in_the_main_text_that_people_marked(shared, half):
    nouns = [Noun(word, ()) for word in COMMON_NOUNS.split()]

    def letters(text):
        return re.sub(r"\W+", "", text.lower())

    def contexts(body):
        sampler = Sampler(nouns, Limits(per_document=999))
        sampler.add(Text(Document("page"), body))
        return {(word, letters(item.context.text)) for word, sample in sampler.samples.items() for item in sample.nouns}

    marked = json.loads((shared / "data/web/articles-main-text.json").read_text(encoding="utf-8"))
    inside, found = [], []
    for name in sorted(marked)[half::2]:
        [page] = Corpus([shared / f"data/web/articles/{name}.html.gz"])
        ours, main = contexts(page.body), letters(marked[name]["articleBody"])
        inside += [sentence in main for _, sentence in ours]
        found += [context in ours for context in contexts(marked[name]["articleBody"])]
    print(f"{sum(inside)} of {len(inside)} inside; {sum(found)} of {len(found)} found")
    assert sum(inside) >= 0.96 * len(inside) > 0
    assert sum(found) >= 0.9 * len(found) > 0


def test_a_page_without_a_wanted_noun_is_not_extracted():
    wanted = NounFinder([BAT]).may_match
    assert not WebPage("<script>bat</script><p>The combat was long.</p>").text(wanted)
    assert WebPage("<p>One</p><p>B&shy;ats fly.</p>").text(wanted)
