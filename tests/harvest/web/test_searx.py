"""Debian's searx, of which SearXNG is a fork, with one engine: a server of our own."""

import json
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from harvest.http import Client, Pace
from harvest.web.searxng import Searxng

pytest_plugins = ["tests.loopback"]

EXAMPLE = Path("/usr/share/doc/searx/examples/settings.yml")
ENGINES = """
engines:
  - {{name: own, engine: json_engine, shortcut: o, enable_http: True, paging: True, timeout: 20,
     search_url: "{url}/{{pageno}}?q={{query}}", url_query: url, title_query: title, content_query: text}}
"""


@pytest.mark.slow
def test_a_real_instance_is_paged_until_nothing_is_new(need, scripted_server, db, tmp_path):
    need(shutil.which("searx-run") and EXAMPLE.exists(), "Debian's searx")
    pages = {"1": ["a", "b"], "2": ["c"]}

    def answer(path):
        hits = [{"url": f"{engine.url}/{name}", "title": name, "text": name} for name in pages.get(path[1], ["c"])]
        return 200, {}, json.dumps(hits).encode()

    engine = scripted_server(answer)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    above, _, below = EXAMPLE.read_text().partition("\nengines:")
    settings = above + ENGINES.format(url=engine.url) + below[below.index("\nlocales:") :]
    (tmp_path / "settings.yml").write_text(settings.replace("8888", str(port)).replace("ultrasecretkey", "for-tests"))
    env, log = {**os.environ, "SEARX_SETTINGS_PATH": str(tmp_path / "settings.yml")}, tmp_path / "log"
    with log.open("wb") as output, subprocess.Popen("searx-run", env=env, stdout=output, stderr=output) as server:
        try:
            while True:
                assert server.poll() is None, log.read_text()
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.1)
            found = Searxng(f"http://127.0.0.1:{port}", Client(Pace()), db).search('"sea bass"', "en", 9)
        finally:
            server.terminate()
    assert found == [f"{engine.url}/{name}" for name in "abc"]
    assert [request.path for request in engine.requests] == [f"/{n}?q=%22sea+bass%22" for n in (1, 2, 3)]
