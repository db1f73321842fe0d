import gzip
import json
import shutil
import socket
import ssl
import subprocess
import threading
import time
from dataclasses import replace
from itertools import pairwise
from urllib.parse import parse_qs, urlsplit

import pytest

from harvest.limits import Limits
from harvest.web.fetching import Manners
from harvest.web.openweb import Places, harvest_open_web
from store.contexts import load_contexts, load_documents
from store.errors import NetworkError
from store.nouns import save_nouns
from store.records import Noun, Sense
from store.web import load_failures

pytest_plugins = ["tests.loopback"]

QUICK = Manners(delay=0, page_seconds=20, longest_wait=5)
HTML = {"Content-Type": "text/html"}
MISSING = (404, {}, b"")
DUSK, SWING, CAVE, WILLOW = SENTENCES = (
    "A bat flew over the roof at dusk.",
    "She swung the bat at a curve ball.",
    "Thousands of bats sleep in the cave.",
    "His bat was made of willow wood.",
)
BAT = Noun("bat", (Sense("animal", "A mammal that flies."), Sense("club", "A stick for cricket.")))


def page(*paragraphs, links=()):
    menu = "".join(f'<a href="{link}">More</a>' for link in links)
    return 200, HTML, f"<nav>{menu}</nav>{''.join(f'<p>{text}</p>' for text in paragraphs)}".encode()


def sitemap(root, entry, *links):
    entries = "".join(f"<{entry}><loc> {link} </loc></{entry}>" for link in links)
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'.encode()


def slowly(start, piece=b"a", pause=0.05):
    yield start
    for _ in range(round(5 / pause)):
        time.sleep(pause)
        yield piece


@pytest.fixture
def site(scripted_server):
    """Serves a dict of answers by path. A function stands for an answer that is made anew each time."""

    def start(answers):
        server = scripted_server(lambda path: a() if callable(a := answers.get(path, MISSING)) else a)
        server.answers, server.paths = answers, lambda: [request.path for request in server.requests]
        return server

    return start


@pytest.fixture
def gather(db):
    save_nouns(db, "mine", "en", [BAT])

    def gather(manners=QUICK, limits=None, **places):
        return harvest_open_web(db, ["bat"], Places(**places), limits or Limits(), manners)

    return gather


def texts(db):
    return {context.text for context in load_contexts(db, "bat")}


def test_a_site_is_read_to_its_depth_and_nothing_twice(db, site, gather):
    other = site({"/": page(WILLOW)})
    server = site(
        {
            "/robots.txt": (200, {}, b"User-agent: *\nDisallow: /shut"),
            "/": page(DUSK, links=["a#top", "/a", "/shut", "/aside", "photo.jpg", other.url]),
            "/aside": (301, {"Location": "/shut/inner"}, b""),
            "/a": page(SWING, links=["/", "/b"]),
            "/b": page(CAVE),
        }
    )
    result = gather(sites=[server.url], limits=Limits(depth=1))
    assert (texts(db), server.paths()) == ({DUSK, SWING}, ["/robots.txt", "/", "/a", "/aside"])
    assert [reason[:21] for reason in result.failures.values()] == ["robots.txt forbids it"] * 2
    assert gather(sites=[server.url], limits=Limits(depth=2)).fetched == 1
    assert (texts(db), other.connections) == ({DUSK, SWING, CAVE}, [])
    assert gather(sites=[server.url], limits=Limits(site_pages=2)).is_cut_short


def test_sitemaps_of_every_kind_and_no_entities(db, site, gather, tmp_path):
    server = site({"/a": page(DUSK, links=["/c"]), "/b": page(SWING), "/c": page(CAVE)})
    (tmp_path / "secret").write_text(f"{server.url}/c")
    entity = f'<!DOCTYPE urlset [<!ENTITY s SYSTEM "{(tmp_path / "secret").as_uri()}">]>'.encode()
    server.answers.update(
        {
            "/map": (200, {"Content-Type": "text/xml"}, sitemap("sitemapindex", "sitemap", "/1.xml.gz", "/2.txt")),
            "/1.xml.gz": (200, {}, gzip.compress(entity + sitemap("urlset", "url", f"{server.url}/a", "&s;"))),
            "/2.txt": (200, {"Content-Type": "text/plain"}, f"{server.url}/b\r\n".encode()),
        }
    )
    gather(sites=[f"{server.url}/map"])
    assert texts(db) == {DUSK, SWING}


def test_a_line_that_a_site_repeats_is_no_context(db, site, gather):
    note = "Our shop has the best bat in town."
    server = site({f"/{number}": page(text, note) for number, text in enumerate(SENTENCES)})
    gather(urls=[f"{server.url}/{number}" for number in range(4)])
    assert texts(db) == {*SENTENCES}


def test_hosts_are_asked_at_once_and_each_at_its_pace(db, site, gather):
    meeting = threading.Barrier(2, timeout=10)

    def met(text):
        return lambda: (meeting.wait(), page(text))[1]

    rules = (200, {}, b"User-agent: *\nCrawl-delay: 0.2")
    first, second = site({"/a": met(DUSK), "/b": page(CAVE), "/robots.txt": rules}), site({"/": met(SWING)})
    gather(urls=[f"{first.url}/a", f"{first.url}/b", second.url])
    assert texts(db) == {DUSK, SWING, CAVE}
    assert min(b.time - a.time for a, b in pairwise(first.requests)) > 0.19


@pytest.mark.parametrize(("status", "is_read"), [(401, True), (403, True), (429, False), (500, False)])
def test_a_robots_txt_that_cannot_be_had_forbids_everything(site, gather, status, is_read):
    server, other = site({"/robots.txt": (status, {}, b""), "/": page(DUSK)}), site({"/": page(CAVE)})
    gather(urls=[server.url, other.url])
    assert ("/" in server.paths()) == is_read


OK = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
TROUBLES = {
    "stall": (lambda: slowly(b"", pause=2.5), "took too long"),
    "dripping header": (lambda: slowly(OK + b"X-Slow: "), "took too long"),
    "dripping body": (lambda: slowly(OK + b"\r\n<p>The bat is slow.</p>"), "took too long"),
    "shorter than stated": ((200, {**HTML, "Content-Length": 999}, b"<p>The bat is cut.</p>"), "broke off"),
    "huge as stated": ((200, {**HTML, "Content-Length": 10**12}, b""), "more than 10 MB"),
    "endless": (lambda: iter([OK, b"\r\n", *[b"a" * 2**20] * 12]), "more than 10 MB"),
    "huge when unzipped": ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(11 * 2**20))), "more than 10 MB"),
    "not gzip": ((200, {"Content-Encoding": "gzip"}, b"<p>plain</p>"), "damaged"),
    "not HTTP": (lambda: iter([b"hello\r\n\r\n"]), "cannot be reached"),
    "loop": ((302, {"Location": "/bad"}, b""), "redirects more than 5"),
    "other scheme": ((302, {"Location": "ftp://127.0.0.1/a"}, b""), "other than a plain http"),
    "picture": ((200, {"Content-Type": "image/png"}, b"png"), "image/png"),
    "deep": ((200, HTML, b"<div>" * 9999), "nested more than 256"),
    "gone": ((410, {}, b""), "410"),
    "broken": ((503, {}, b""), "503"),
}


@pytest.mark.parametrize("trouble", TROUBLES)
def test_a_failure_is_recorded_with_its_reason_and_can_be_retried(db, site, gather, trouble):
    answer, reason = TROUBLES[trouble]
    server = site({"/bad": answer})
    with pytest.raises(NetworkError, match=reason):
        gather(replace(QUICK, page_seconds=0.5) if "long" in reason else QUICK, urls=[f"{server.url}/bad"])
    server.answers.update({"/bad": page(SWING), "/good": page(DUSK)})
    gather(urls=[f"{server.url}/bad", f"{server.url}/good"])
    assert [(failure.url, reason in failure.reason) for failure in load_failures(db)] == [(f"{server.url}/bad", True)]
    assert texts(db) == {DUSK}
    gather(retry=True)
    assert (texts(db), load_failures(db)) == ({DUSK, SWING}, [])


def test_retry_after_is_obeyed_also_by_a_later_run(db, site, gather):
    answers = [page(DUSK), (429, {"Retry-After": 1}, b"")]
    server = site({"/a": answers.pop, "/b": (503, {"Retry-After": 3600}, b""), "/c": page(CAVE)})
    result = gather(urls=[server.url + path for path in ("/a", "/b", "/c")])
    assert server.requests[2].time - server.requests[1].time > 0.99
    assert ["pause of 3," in reason for reason in result.failures.values()] == [True, True]
    with pytest.raises(NetworkError, match="pause"):
        gather(retry=True)
    assert server.paths() == ["/robots.txt", "/a", "/a", "/b"]


def test_a_failing_host_is_given_up(site, gather):
    server = site({f"/{number}": (500, {}, b"") for number in range(9)})
    with pytest.raises(NetworkError):
        gather(urls=[f"{server.url}/{number}" for number in range(9)])
    assert {*server.paths()} == {"/robots.txt", "/0", "/1", "/2"}


@pytest.mark.parametrize(("claimed", "used"), [("iso-8859-1", "utf-8"), ("latin1", "cp1252"), ("nonsense", "cp1252")])
def test_a_wrong_encoding_does_not_garble(db, site, gather, claimed, used):
    text = "The café’s bat flew over the roof."
    server = site({"/": (200, {"Content-Type": f"text/html; charset={claimed}"}, f"<p>{text}".encode(used))})
    gather(urls=[server.url])
    assert texts(db) == {text}


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_redirect_reaches_a_private_address_only_if_it_was_named(db, site, gather, host):
    inner = site({"/": page(CAVE)})
    target = inner.url.replace("127.0.0.1", host)
    server = site({"/": page(DUSK), "/out": (302, {"Location": target}, b"")})
    urls = [server.url, f"{server.url}/out"]
    assert "private address" in gather(urls=urls).failures[urls[1]]
    assert not inner.connections
    gather(urls=urls, retry=True, allowed_hosts=[urlsplit(target).netloc])
    assert texts(db) == {DUSK, CAVE}
    assert f"{target}/" in {document.source for document in load_documents(db, load_contexts(db, "bat")).values()}


def test_the_address_that_was_checked_is_the_one_connected_to(db, site, gather, monkeypatch):
    server, asked, resolve = site({"/": page(DUSK)}), [], socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *rest: (asked.append(host), resolve("127.0.0.1", *rest))[1])
    monkeypatch.setenv("no_proxy", "*")
    gather(urls=[server.url.replace("127.0.0.1", "lab.test")])
    assert asked == ["lab.test", "127.0.0.1"] * len(server.connections)


def test_https_checks_the_certificate_and_keeps_the_deadline(db, scripted_server, gather, need, tmp_path, monkeypatch):
    need(shutil.which("openssl"), "openssl")
    options = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test -addext subjectAltName=DNS:localhost"
    command = f"openssl req -x509 -nodes -keyout key.pem -out cert.pem {options}"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    server = scripted_server(lambda path: slowly(OK + b"\r\n") if path == "/slow" else page(DUSK), tls)
    with pytest.raises(NetworkError, match="certificate"):
        gather(urls=[server.url])
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "cert.pem"))
    result = gather(replace(QUICK, page_seconds=2), urls=[server.url, f"{server.url}/slow"], retry=True)
    assert (texts(db), [*result.failures.values()]) == ({DUSK}, ["it took too long"])


def test_a_proxy_is_not_asked_for_a_private_address(site, gather, monkeypatch):
    named, inner = site({}), site({})
    proxy = site({f"{named.url}/": (302, {"Location": inner.url}, b"")})
    monkeypatch.setenv("http_proxy", proxy.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(NetworkError, match="private address"):
        gather(urls=[named.url])
    assert proxy.paths() == [f"{named.url}/robots.txt", f"{named.url}/"]


def test_no_password_is_sent_to_a_site(site, gather, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login me password made-up")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    server = site({"/": page(DUSK)})
    gather(urls=[server.url])
    assert [request.headers["Authorization"] for request in server.requests] == [None, None]


def test_a_search_is_paged_aimed_at_senses_and_kept(db, site, scripted_server, gather):
    server = site({"/a": page(DUSK), "/b": page(SWING), "/c": page(CAVE)})

    def search(path):
        asked = {name: value for name, [value] in parse_qs(urlsplit(path).query).items()}
        hits = {("bat", "1"): ["/a"], ("bat", "2"): ["/a", "/b"], ("bat flies", "1"): ["/c"]}
        results = [{"url": server.url + hit} for hit in hits.get((asked["q"], asked["pageno"]), ["/a"])]
        return 200, {}, json.dumps({"results": [*results, {"url": "magnet:?x"}, {"title": "none"}]}).encode()

    engine = scripted_server(search)
    with pytest.raises(NetworkError, match="private address"):
        gather(searxng=engine.url)
    asked = len(engine.requests)
    gather(searxng=f"{engine.url}/search", allowed_hosts=["127.0.0.1"], retry=True)
    assert {c.text: c.targeted for c in load_contexts(db, "bat")} == {DUSK: False, SWING: False, CAVE: True}
    assert len(engine.requests) == asked


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((403, {}, b""), "search.formats"),
        ((200, {}, b"<html>"), "does not answer as SearXNG"),
        ((200, {}, b'{"results": [], "unresponsive_engines": [["any", "CAPTCHA"]]}'), "any .CAPTCHA"),
    ],
)
def test_a_search_that_fails_says_why(scripted_server, gather, answer, message):
    with pytest.raises(NetworkError, match=message):
        gather(searxng=scripted_server(lambda path: answer).url)


def test_the_commands(db, site, gather, cli, tmp_path):
    server = site({"/a": page(DUSK)})
    (tmp_path / "list.txt").write_text(f"{server.url}/a\n{server.url}/b\n")
    assert "failed: 1" in cli("harvest", "web", "bat", "--urls", "list.txt", "--delay", 0).stderr
    assert cli("harvest", "sources", "--failed").stdout == f"{server.url}/b\tit answered 404 Not Found\n"
    assert cli("harvest", "sources").stdout.split()[4:] == ["1", "1", "0", f"{server.url}/"]
    cli("harvest", "remove", urlsplit(server.url).netloc)
    assert (texts(db), load_failures(db), db.value("SELECT count(*) FROM pages")) == (set(), [], 0)
