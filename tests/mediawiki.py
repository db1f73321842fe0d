"""A real MediaWiki on loopback, from Debian's `mediawiki`, `php-cli`, `php-sqlite3` and `php-intl`.

It holds articles from the shared Wikipedia text, and disambiguation pages of our own that point at them.
"""

import gzip
import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

HOME = Path("/usr/share/mediawiki")
WORDS = ("bat", "bank", "crane", "bow", "apple", "bass")
ARTICLES_PER_WORD = 5
LICENCE = "CC BY-SA 3.0"
SETTINGS = f"""
$wgRightsText = '{LICENCE}';
$wgRightsUrl = 'https://creativecommons.org/licenses/by-sa/3.0/';
$wgJobRunRate = 0;
$wgCacheDirectory = __DIR__ . '/cache';
// Stands in for the Disambiguator extension, which Debian does not bundle.
$wgHooks['ParserAfterParse'][] = function ($parser, &$text) {{
  if (str_contains($text, 'may refer to')) $parser->getOutput()->setPageProperty('disambiguation', '');
}};
"""
OWN_PAGES = {
    "Crane": """'''Crane''' may refer to:
* [[Blue crane]], a wading bird of [[Angola|southern Africa]]
* [[Crane (machine)]], a machine for lifting
** [[Crane shot]], a shot from a raised camera
* [[Crane fly]], an insect without an article
* Frasier Crane, a character in ''[[Cheers]]''
== See also ==
* [[Bank (disambiguation)]]
* [[Central bank]]""",
    "Crane (machine)": """A '''crane''' is a machine that lifts heavy loads with ropes and pulleys.
== Uses ==
Dockers rely on cranes to move containers from ship to shore.
== References ==
* Lifting gear and the crane in history, second edition.""",
    "Hoisting crane": "#REDIRECT [[Crane (machine)]]",
    "Bank (disambiguation)": """'''Bank''' may refer to:
* [[Central bank]], which issues a state's money
* [[Asian Development Bank]], a lender in Manila""",
    "Apple (disambiguation)": """'''Apple''' may refer to:
* [[Apple Inc.]], a maker of computers
* [[Apple II]], one of its computers""",
    "Bass": """'''Bass''' may refer to:
* [[Bass guitar]], a plucked instrument
* [[Double bass]], a bowed instrument""",
}


@dataclass(frozen=True)
class LocalWiki:
    endpoint: str


@pytest.fixture(scope="session")
def mediawiki(need, shared, tmp_path_factory):
    need(HOME.is_dir() and shutil.which("php"), "Debian's mediawiki, php-cli, php-sqlite3 and php-intl")
    with serve(wiki_pages(shared / "data/text/wikipedia-en.jsonl.gz"), tmp_path_factory.mktemp("wiki")) as wiki:
        yield wiki


def wiki_pages(corpus, words=WORDS, per_word=ARTICLES_PER_WORD, length=6000):
    """Our own pages, the articles they link to, and those that use each word most, cut to about `length`."""
    with gzip.open(corpus, "rt", encoding="utf-8") as lines:
        texts = {
            article["title"]: article["text"].partition("\n\n")[2][:length].rpartition("\n")[0]
            for article in map(json.loads, lines)
        }
    titles = set(re.findall(r"\[\[([^]|]+)", " ".join(OWN_PAGES.values()))) & texts.keys()
    for word in words:
        uses = {title: text.count(f" {word} ") + text.count(f" {word}s ") for title, text in texts.items()}
        titles.update(sorted((t for t in texts if uses[t] and "/" not in t), key=uses.get, reverse=True)[:per_word])
    return {title: texts[title] for title in titles} | OWN_PAGES


@contextmanager
def serve(pages, folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = folder / "LocalSettings.php"

    def maintain(script, *arguments, env=None):
        command = ["php", HOME / "maintenance" / script, *arguments]
        subprocess.run(command, env=env, check=True, capture_output=True, cwd=folder)

    maintain(
        "install.php",
        *("--dbtype=sqlite", f"--dbpath={folder}", f"--confpath={folder}", f"--server=http://127.0.0.1:{port}"),
        *("--scriptpath", "", "--extensions=TextExtracts", "--pass=local-test-password", "TestWiki", "Admin"),
    )
    settings.write_text(settings.read_text() + SETTINGS)
    env = {**os.environ, "MW_CONFIG_FILE": str(settings)}
    files = [folder / f"{title}.txt" for title in sorted(pages)]
    for file in files:
        file.write_text(pages[file.stem], encoding="utf-8")
    maintain("importTextFiles.php", *files, env=env)
    maintain("runJobs.php", env=env)

    log = folder / "server.log"
    command = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", HOME]
    with log.open("wb") as output, subprocess.Popen(command, env=env, stdout=output, stderr=output) as server:
        try:
            while b"started" not in log.read_bytes():
                assert server.poll() is None, log.read_text()
                time.sleep(0.05)
            yield LocalWiki(f"http://127.0.0.1:{port}/api.php")
        finally:
            server.terminate()
