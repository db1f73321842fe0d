import gzip
import json
import socket
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

import harvest.http
from harvest.http import ATTEMPTS, Client, Pace, download, retry_after, user_agent
from harvest.web.mediawiki import Page, Wiki, pace_for
from store.errors import InputError, NetworkError

pytest_plugins = ["tests.loopback"]


@pytest.fixture
def waits(monkeypatch):
    """The pauses that the HTTP client makes, on a clock that only they move."""
    pauses = []
    clock = SimpleNamespace(sleep=lambda s: s and pauses.append(round(s, 3)), monotonic=lambda: sum(pauses))
    monkeypatch.setattr(harvest.http, "time", clock)
    return pauses


def in_order(*answers):
    remaining = list(answers)
    return lambda path: remaining.pop(0)


def reply(body, **headers):
    return 200, headers, json.dumps(body).encode()


def hits(*titles):
    return {"query": {"search": [{"title": title} for title in titles]}}


def test_requests_keep_their_distance(scripted_server, waits):
    server, client = scripted_server(lambda path: (200, {}, b"fine")), Client(Pace(6))
    assert [client.get(server.api, {}) for _ in range(3)] == [b"fine"] * 3
    assert waits == [6, 6]


def test_a_slow_answer_is_followed_by_a_rest(scripted_server, waits):
    server, client = scripted_server(lambda path: (waits.append(2), (200, {}, b"slow"))[1]), Client(Pace(0.2, rest=5))
    client.get(server.api, {})
    client.get(server.api, {})
    assert waits == [2, 5, 2]


def test_retry_after_is_obeyed_and_else_the_wait_doubles(scripted_server, waits):
    busy = (503, {}, b"")
    server = scripted_server(in_order((429, {"Retry-After": 17}, b"<html>"), busy, busy, (200, {}, b"fine")))
    assert Client(Pace()).get(server.api, {}) == b"fine"
    assert waits == [17, 4, 8]


@pytest.mark.parametrize(
    ("answer", "message", "requests"),
    [
        ((500, {}, b""), "500 .* after 5 attempts", ATTEMPTS),
        ((404, {}, b""), "404 .* Check the address", 1),
        ((429, {"Retry-After": 86400}, b""), "pause of 86,400 s", 1),
        ((302, {"Location": "/api.php"}, b""), "redirects without end", 6),
        ((200, {"Content-Encoding": "gzip"}, b"plain"), "damaged", 1),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(33 * 2**20), 1)), "more than 32 MB", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_failures_are_named(scripted_server, waits, answer, message, requests):
    server = scripted_server(lambda path: answer)
    with pytest.raises(NetworkError, match=message):
        Client(Pace()).get(server.api, {})
    assert len(server.requests) == requests


def test_a_server_that_is_not_there_is_reported_at_once(waits):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(NetworkError, match="cannot be reached"):
            Client(Pace()).get(f"http://127.0.0.1:{unused.getsockname()[1]}/api.php", {})
    assert not waits


def test_a_connection_that_breaks_later_is_tried_again(scripted_server, waits):
    server = scripted_server(in_order((200, {}, b"one"), (200, {"Content-Length": 9}, b"t"), (200, {}, b"two")))
    client = Client(Pace())
    assert [client.get(server.api, {}), client.get(server.api, {})] == [b"one", b"two"]


def test_a_download_appears_only_when_complete(scripted_server, tmp_path):
    server = scripted_server(in_order((200, {"Content-Length": 99}, b"half"), (200, {}, b"whole")))
    path = tmp_path / "cache" / "book.txt"
    with pytest.raises(NetworkError, match="broke off"):
        download(server.api, path)
    assert not [*path.parent.iterdir()]
    download(server.api, path)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"whole"]


def test_retry_after_may_be_a_date():
    assert retry_after(format_datetime(datetime.now(UTC) + timedelta(seconds=90))) == pytest.approx(90, abs=30)
    assert retry_after("soon") is None


def test_the_contact_is_sent_as_one_plain_line(scripted_server):
    server = scripted_server(lambda path: (200, {}, b""))
    Client(Pace(), "zoë@example.org\r\nCookie: x").get(server.api, {})
    assert "(zo%C3%AB@example.org%0D%0ACookie: x) requests/" in server.requests[0].headers["User-Agent"]
    assert "(" not in user_agent("")


def test_only_wikimedia_slows_anonymous_requests():
    assert 60 / pace_for("https://es.wikipedia.org/w/api.php", "").interval < 10
    assert 10 < 60 / pace_for("https://en.wikipedia.org/w/api.php", "me@example.org").interval < 200
    assert 1 < 1 / pace_for("https://notwikipedia.org/api.php", "").interval < 5


@pytest.mark.parametrize("endpoint", ["wiki.example/api.php", "ftp://wiki.example", "http://[", "http://a:b@c.example"])
def test_an_endpoint_is_a_plain_web_address(endpoint):
    with pytest.raises(InputError):
        pace_for(endpoint, "")


def test_a_search_waits_out_lag_follows_continuation_and_is_asked_once(scripted_server, waits, db):
    lag = reply({"error": {"code": "maxlag", "info": "Waiting"}}, **{"Retry-After": 5})
    first = reply({"continue": {"sroffset": 2, "continue": "-||"}, **hits("A", "B")})
    server = scripted_server(in_order(lag, first, reply(hits("C")), reply(hits("D"))))
    for _ in range(2):
        assert Wiki(server.api, Client(Pace()), db).search("bat", 9) == ["A", "B", "C"]
    last = parse_qs(urlsplit(server.requests[-1].path).query)
    assert (last["sroffset"], last["continue"], last["maxlag"], waits) == (["2"], ["-||"], ["5"], [5])
    assert Wiki(server.api, Client(Pace()), db, refresh=True).search("bat", 9) == ["D"]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (reply({"error": {"code": "readapidenied", "info": "You need read permission."}}), "read permission"),
        ((200, {}, b"<html>Main Page</html>"), "must end in api.php"),
        (reply([1]), "must end in api.php"),
    ],
)
def test_an_error_inside_http_200_is_reported_and_not_kept(scripted_server, db, answer, message):
    wiki = Wiki(scripted_server(in_order(answer, reply(hits("A")))).api, Client(Pace()), db)
    with pytest.raises(NetworkError, match=message):
        wiki.search("bat", 1)
    assert wiki.search("bat", 1) == ["A"]


def test_a_service_cannot_redirect_to_a_private_address_that_was_not_named(scripted_server):
    other = scripted_server(lambda path: (200, {}, b"private"))
    server = scripted_server(lambda path: (302, {"Location": other.api}, b""))
    with pytest.raises(NetworkError, match="private address"):
        Client(Pace()).get(server.api, {})
    assert not other.connections


def test_a_deleted_page_or_a_missing_extension_does_not_block_a_later_run(scripted_server, db):
    lacking = {"warnings": {"query": {"warnings": "Unrecognized value for parameter"}}, "query": {"pages": [{}]}}
    answers = [{"error": {"code": "nosuchpageid"}}, lacking, {"query": {"pages": [{"extract": "A bat."}]}}, hits()]
    wiki = Wiki(scripted_server(in_order(*map(reply, answers))).api, Client(Pace()), db)
    page = Page(1, "Bat", "", 1, is_disambiguation=False)
    assert wiki.html(page) == ""
    with pytest.raises(NetworkError, match="TextExtracts"):
        wiki.read(page)
    assert wiki.read(page).body == "A bat."
