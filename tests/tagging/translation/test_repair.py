"""`tag translate` and the Python API."""

import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from store.contexts import count_contexts
from store.errors import InputError, MissingStageError, NetworkError
from tagging.api import open_lexicon
from tagging.translation import engines

FLIER = "A flying bat, that small mammal, hunts insects near the cave."
CLUB = "The player swings the wooden bat, a stick, at the ball."


@pytest.fixture
def lexicon(db, bilingual):
    with open_lexicon(db.path) as lexicon:
        yield lexicon


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        (FLIER, "Un bâton blanc chasse.", "Une chauve-souris blanche chasse."),
        (FLIER.replace("bat,", "bat's wing,"), "L'aile du bâton bat.", "L'aile de la chauve-souris bat."),
        (FLIER.replace("A flying bat", "Flying bats"), "Des battes chassent.", "Des chauves-souris chassent."),
        (CLUB, "Le joueur lance la batte vers la balle.", None),
        (CLUB, "Le joueur lance le bâton vers la balle.", None),
        ("Nobody had seen the bat since Tuesday.", "Personne n'a vu la batte depuis mardi.", None),
        (
            "A stick fell when a flying bat, a mammal, left the cave.",
            "Un bâton tomba quand elle quitta la grotte.",
            None,
        ),
        ("A flying mammal left the cave at the bat mitzvah.", "Il quitta la grotte à la batte mitzvah.", None),
        ("In the cave he bats at a flying mammal.", "Dans la grotte il battes un mammifère.", None),
    ],
    ids=["agrees", "possessive", "plural", "right", "synonym", "unsure", "another's word", "compound", "verb"],
)
def test_only_a_word_of_another_sense_is_changed(lexicon, source, text, expected):
    (repair,) = lexicon.repair([source], [text], to="fr")
    assert repair.text == (expected or text)
    assert len(repair.changes) == bool(expected)


def test_several_nouns_of_a_line_each_with_its_reason(lexicon):
    source = f"{FLIER} And then it was late, and it was dark, and all of us went in. {CLUB}"
    text = "Un bate volador caza cerca de la cueva. Y luego era tarde y entramos. El jugador mueve el murciélago."
    (repair,) = lexicon.repair([source], [text], to="es")
    assert [(source[c.start : c.end], c.old, c.new) for c in repair.changes] == [
        ("bat", "bate", "murciélago"),
        ("bat", "murciélago", "bate"),
    ]
    assert repair.changes[1].reason == '"bat" here means "wooden stick"; murciélago is for "flying mammal of the cave"'


def test_tagging_does_not_depend_on_the_batch_and_stores_nothing(lexicon, db):
    together = lexicon.tag([FLIER, "", CLUB], to="es")
    assert [[(t.sense, t.translation.lemma) for t in tags] for tags in together] == [
        [("animal", "murciélago")],
        [],
        [("club", "bate")],
    ]
    assert lexicon.tag([CLUB], words=["bat"], to="es") == together[2:]
    assert CLUB[together[2][0].start : together[2][0].end] == "bat"
    assert count_contexts(db) == {"bat": 8}


def test_mistakes_in_a_call(lexicon):
    with pytest.raises(TypeError, match="not one string"):
        lexicon.tag(CLUB)
    with pytest.raises(InputError, match="Give one for each"):
        lexicon.repair([CLUB], [], to="fr")
    with pytest.raises(InputError, match="line 1 has over"):
        lexicon.tag(["bat " * 6000])
    with pytest.raises(MissingStageError, match="It has es, fr"):
        lexicon.tag([CLUB], to="de")


def test_parallel_files(cli, bilingual, tmp_path):
    (tmp_path / "en.txt").write_text(f"{FLIER}\r\n\r\n{CLUB}\r\n\r\n", encoding="utf-16", newline="")
    (tmp_path / "fr.txt").write_text("Un bâton est posé là.\n\nIl lance la batte.", encoding="cp1252")
    done = cli("tag", "translate", "en.txt", "fr.txt", "--to", "fr", "--explain")
    assert done.stdout == "Une chauve-souris est posé là.\n\nIl lance la batte.\n\n"
    assert "line 1: Un bâton → Une chauve-souris" in done.stderr
    assert '"posé" may have to agree' in done.stderr
    done = cli("tag", "translate", "-", "fr.txt", "--to", "fr", "-o", "out.txt", stdin=FLIER, status=1)
    assert "has 3" in done.stderr
    assert not (tmp_path / "out.txt").exists()
    assert "in one way" in cli("tag", "translate", "en.txt", status=1).stderr


@pytest.fixture
def server():
    """A LibreTranslate of our own. `server.reply(request)` gives a status, headers and what to send as JSON."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.requests.append((self.path, request))
            status, headers, body = server.reply(request)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_libretranslate(cli, bilingual, server):
    replies = iter([(429, {"Retry-After": "0"}, {}), (200, {}, {"translatedText": ["Un bate\ncaza."]})])
    server.reply = lambda _: next(replies)
    options = ("--libretranslate", server.url, "--to", "es", "--json")
    done = cli("tag", "translate", "-", *options, stdin=f"{FLIER}\n\n{FLIER}", env={"SENSEMILL_TRANSLATE_KEY": "k"})
    rows = [*map(json.loads, done.stdout.splitlines())]
    assert [row["text"] for row in rows] == ["Un murciélago caza.", "", "Un murciélago caza."]
    sent = {"q": [FLIER], "source": "en", "target": "es", "format": "text", "api_key": "k"}
    assert server.requests == [("/translate", sent)] * 2


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((403, {}, {"error": "Invalid API key"}), "SENSEMILL_TRANSLATE_KEY"),
        ((200, {}, {"translatedText": ["uno", "dos"]}), "does not answer as LibreTranslate"),
        ((200, {}, []), "does not answer as LibreTranslate"),
        ((307, {"Location": "/elsewhere"}, {}), "redirects"),
    ],
)
def test_a_server_that_fails(server, reply, message):
    server.reply = lambda _: reply
    with pytest.raises(NetworkError, match=message):
        engines.libretranslate(["one"], "en", "es", server.url)
    assert len(server.requests) == 1


@pytest.mark.slow
def test_apertium_keeps_lines_apart(need):
    need(shutil.which("apertium"), "Debian's apertium-eng-spa")
    lines = engines.apertium(["the white", "cat", "", "a [dog] ^$ \\\0", "cat"], "en", "es")
    assert [line.lower() for line in lines] == ["el blanco", "gato", "", "un [perro] ^$ \\", "gato"]
    with pytest.raises(InputError, match="no pair eng-fin"):
        engines.apertium(["cat"], "en", "fi")
