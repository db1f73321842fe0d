import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import platformdirs
import pytest

from harvest.gutenberg import WEBSTER, cached_webster
from store.errors import NetworkError

BOOK = "\nGLIM\nGlim, n.\n\nDefn: A lamp.\n\nGLIM\nGlim, v. t.\n\nDefn: To light.\n\n*** END OF THE BOOK ***\n"


def test_loading_choosing_and_counting(cli, tmp_path):
    (tmp_path / "book.txt").write_text(BOOK)
    (tmp_path / "senses.tsv").write_text("word\tdefinition\nglim\tUna luz\nglim\tUn ojo\n")
    loaded = cli("harvest", "mrd", "book.txt", "--list-skipped")
    assert loaded.stdout == "book.txt\t7\tentries for other parts of speech\tGLIM\n"
    assert "`harvest use mine`" in cli("harvest", "mrd", "senses.tsv", "--name", "mine", "--lang", "es").stderr
    assert 'Did you mean "glim"?' in cli("harvest", "use", "mine", "glimm", status=1).stderr
    cli("harvest", "use", "mine")
    status = json.loads(cli("harvest", "status", "--json").stdout)
    assert [(d["name"], d["language"], d["nouns_in_use"]) for d in status.pop("dictionaries")] == [
        ("webster-29765", "en", 0),
        ("mine", "es", 1),
    ]
    assert status == {"nouns": 1, "polysemous_nouns": 1, "senses": 2, "documents": 0, "contexts": 0, "answers": 0}
    assert "polysemous nouns  1" in cli("harvest", "status").stdout


def test_one_wrong_file_loads_none(cli, tmp_path):
    (tmp_path / "book.txt").write_text(BOOK)
    assert "missing.txt" in cli("harvest", "mrd", "book.txt", "missing.txt", status=1).stderr
    assert not (tmp_path / "lexicon.db").exists()


@pytest.mark.slow
def test_webster_is_downloaded_once_and_only_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    served = tmp_path / "mirror" / WEBSTER
    served.parent.mkdir(parents=True)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        mirror = f"http://127.0.0.1:{server.server_port}"
        try:
            served.write_text(BOOK[:30])
            with pytest.raises(NetworkError, match="complete dictionary"):
                cached_webster(mirror)
            assert not [*(tmp_path / "cache").iterdir()]
            served.write_text(BOOK)
            assert cached_webster(mirror).read_text() == BOOK
            served.unlink()
            assert cached_webster(mirror).read_text() == BOOK
        finally:
            server.shutdown()
