import io
import os
import shutil
import subprocess

import lxml.html
import pytest

from store.answers import save_answers
from store.records import Answer, Context, Document, Sense, Verdict
from tagging.lexicon import Selection
from tagging.report.frequencies import sense_frequencies
from tagging.report.pages import write_report
from tagging.workbench.concordance import Line
from tagging.workbench.editing import Editor

MARKUP = '</script><img src=x onerror="document.title=1"><!--'


@pytest.fixture
def report(db, bat, add_line):
    copied = Sense("", f"A {MARKUP}", source="https://example.org/copied", licence="CC0")
    senses = {"h1": Editor(db, "bat", "ana").add(copied).id}
    add_line("h1", f"A bat {MARKUP} flew.", source="javascript:alert(1)")
    for number in range(12):
        filler = "very " * (number % 4) + chr(97 + number) * 3
        add_line(f"a{number}x", f"The {filler} bat sleeps in the cave.")
        add_line(f"c{number}x", f"He hit a {filler} ball with his bat.")
        senses |= {f"a{number}x": "animal", f"c{number}x": "club"}
    save_answers(db, "bat", [Answer(key, Verdict.SENSE, sense) for key, sense in senses.items()])
    out = io.BytesIO()
    write_report(db, Selection(examples=2), out, lambda message: None)
    return out.getvalue()


def test_a_copied_definition_is_credited(report):
    (link,) = lxml.html.fromstring(report).xpath("//a[@href='https://example.org/copied']")
    assert " ".join(link.getparent().text_content().split()) == "Definition from https://example.org/copied · CC0"


def lines_of(kind, documents, **flags):
    return [Line(Context("", "bat", "bat", 0, 3, document=d, **flags), Document(""), kind) for d in documents]


def test_frequencies_leave_out_targeted_lines_and_names(bat):
    plain = lines_of("animal", range(30)) + lines_of("club", range(30, 40))
    others = lines_of("club", range(50), targeted=True) + lines_of("name", range(9))
    animal, club = sense_frequencies(bat, plain + others)
    assert (animal.share, club.share) == (0.75, 0.25)
    assert animal.interval == pytest.approx((0.598, 0.858), abs=0.001)  # Wilson's, for 30 of 40
    assert sense_frequencies(bat, others) == []


def test_lines_from_few_documents_widen_the_interval(bat):
    low, high = sense_frequencies(bat, lines_of("animal", [1, 2, 3] * 10) + lines_of("club", [4] * 10))[0].interval
    assert high - low > 0.5


def test_the_page_is_whole_and_text_stays_text(report):
    page = lxml.html.fromstring(report)
    assert not page.xpath("//img | //link | //*[@src]")
    assert all(link.startswith(("#", "https://")) for link in page.xpath("//@href"))
    assert [len(sense.findall("ul/li")) for sense in page.find_class("sense")] == [2, 2, 1]
    assert page.find_class("sense")[2].text_content().count(MARKUP) == 2
    assert page.xpath("//svg[@class='plot']/g/text/text()") == ["animal", "club"]


@pytest.mark.slow
def test_chromium_searches_the_concordance(report, tmp_path, need):
    need(chromium := shutil.which("chromium"), "Chromium")
    (tmp_path / "report.html").write_bytes(report)
    # The report's policy lets no other script run in it, so a page around it types and reads.
    (tmp_path / "reader.html").write_text(
        """<iframe src="report.html"></iframe><script>onload = () => {
            const page = frames[0].document, search = page.querySelector("[type=search]");
            const before = page.querySelector("output").textContent;
            search.value = "ONERROR";
            search.dispatchEvent(new Event("input", {bubbles: true}));
            const rows = page.querySelector(".lines");
            document.body.textContent = [before, rows.rows.length, rows.querySelectorAll("img, a").length,
                frames[0].getComputedStyle(rows).tableLayout, rows.querySelector(".right").textContent].join("|");
        }</script>"""
    )
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    flags += " disable-sync allow-file-access-from-files dump-dom"
    flags += " no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    command = [chromium, *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={tmp_path / 'profile'}"]
    done = subprocess.run([*command, (tmp_path / "reader.html").as_uri()], capture_output=True, check=True, timeout=120)
    seen = lxml.html.fromstring(done.stdout).body.text_content().strip()
    assert seen == f"33 of 33 lines|1|0|fixed|bat {MARKUP} flew."
