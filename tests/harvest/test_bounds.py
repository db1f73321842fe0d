"""Input at and past the stated limits, under a cap on memory and processor time."""

import gzip
import os
import re
import subprocess
import sys

import pytest

from store.nouns import save_nouns
from store.records import Noun, Sense

resource = pytest.importorskip("resource")

MB = 2**20
MEMORY, SECONDS = 1000 * MB, 20


def article(wikitext):
    return f"<mediawiki><page><revision><text>A bat. {wikitext}</text></revision></page></mediawiki>"


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
CASES = {
    "nested.html": (lambda: "<div>" * 400_000, "nested"),
    "unclosed.html": (lambda: "bat" + "".join(f"<p><b id={n}>a" for n in range(20_000)), "Documents read"),
    "attributes.html": (
        lambda: f"<p {' '.join(f'a{n}=1' for n in range(200_000))}>A bat.",
        "1,000 attributes",
    ),
    "crowded.html": (lambda: "bat" + "<p>A b." * 100_000, "Documents read"),
    "large.html": (lambda: "a" * 50 * MB, "more than 10 MB"),
    "line.csv": (lambda: "text\n" + "a" * 33 * MB, "more than 32 MB"),
    "open-quote.csv": (lambda: 'id,text\n1,"' + ("a" * 999 + "\n") * 40_000, "quotation marks"),
    "entities.xml": (
        lambda: f'<!DOCTYPE m [<!ENTITY e0 "bat">{LAUGHS}]>{article("&e9;")}',
        "replace the entity|not well-formed",
    ),
    "nested.xml": (lambda: article("{{" * MB), "Documents read"),
    "unclosed.xml": (lambda: article("&lt;ref>&lt;!--" * 100_000 + "[//" + "a" * MB), "Documents read"),
    "large.xml": (lambda: article("a" * 20 * MB), "not well-formed"),
    "large.warc": (lambda: f"WARC/1.0\r\nWARC-Type: response\r\nA: {'a' * 20 * MB}", "damaged"),
}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce a cap on memory")
@pytest.mark.parametrize("name", CASES)
def test_extreme_files_are_read_or_refused_within_bounds(db, tmp_path, name):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    content, outcome = CASES[name]
    save_nouns(db, "mine", "en", [Noun("bat", (Sense("1", "one"),))])
    path = tmp_path / f"{name}.gz"
    path.write_bytes(gzip.compress(content().encode(), 1))
    command = [
        sys.executable,
        "-c",
        "from harvest.cli import main; main()",
        "corpus",
        path,
        "-w",
        "bat",
        "--db",
        db.path,
    ]
    env = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}  # each thread reserves address space
    done = subprocess.run(command, preexec_fn=cap, env=env, capture_output=True, text=True, check=False)
    assert re.search(outcome, done.stderr), (done.returncode, done.stderr)
    assert "Traceback" not in done.stderr
