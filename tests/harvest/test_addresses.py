import pytest
from hypothesis import given
from hypothesis import strategies as st

from harvest.addresses import Reach, is_public, typed_address, web_address
from harvest.web.crawl import read_url_list
from harvest.web.robots import Robots
from store.errors import InputError

PRIVATE = """0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.9.9.9 169.254.1.1 172.16.0.1 192.0.0.8 192.168.1.1 198.18.0.1
224.0.0.1 255.255.255.255 :: ::1 fc00::1 fe80::1%eth0 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1
64:ff9b:1::1 2002:c0a8:101::1 2001::1"""


def test_only_the_open_internet_is_public():
    assert not [address for address in PRIVATE.split() if is_public(address)]
    assert all(map(is_public, ["93.184.216.34", "172.32.0.1", "2606:2800::1", "64:ff9b::93.184.216.34"]))


@given(st.ip_addresses(v=4))
def test_an_address_is_judged_the_same_inside_ipv6(address):
    assert is_public(f"::ffff:{address}") == is_public(f"64:ff9b::{address}") == is_public(str(address))


def test_naming_a_host_opens_that_host_and_port_only():
    reach = Reach().with_urls(["http://wiki/a", "http://lab:8000/"]).with_hosts(["Desk", "[::1]:81"])
    places = [("wiki", 443), ("lab", 8000), ("desk", 9), ("::1", 81), ("wiki", 22), ("lab", 80), ("other", 80)]
    assert [reach.allows(*place, "10.0.0.1") for place in places] == [True] * 4 + [False] * 3
    assert reach.allows("other", 80, "93.184.216.34")


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("../b c?q=é&utm_source=x#top", "https://a.example/b%20c?q=%C3%A9"),
        ("HTTP://Straße.Example.:80", "http://xn--strae-oqa.example/"),
        ("//b.example/open/%2e%2e/shut", "https://b.example/shut"),
        *[(link, None) for link in ("ftp://a.example/", "file:///a", "javascript:a()", "mailto:a@a.example")],
        *[(link, None) for link in ("http://u:p@a.example/", "http://a.example\\@b/", "http://[", "http://a:99999")],
    ],
)
def test_links_get_one_spelling(link, expected):
    assert web_address(link, "https://a.example/dir/page") == expected


@given(st.lists(st.sampled_from([*"/.:?#%@[]\\ &a1é\n\ud800", "http://", "%2e", "b.example"]), max_size=12))
def test_a_standard_spelling_is_final(pieces):
    url = web_address("".join(pieces), "http://a.example/x/")
    assert url is None or (web_address(url) == url and url.isascii() and url.isprintable())


def test_a_password_is_not_repeated_in_the_message():
    with pytest.raises(InputError) as error:
        typed_address("https://me:secret@a.example/")
    assert "secret" not in str(error.value)


@pytest.mark.parametrize(
    "content",
    [
        b"https://a.example/x,y\nb.example\n",
        'My reading\r\n\r\n# bats\r\n "https://a.example/x,y" \r\nhttps://b.example\tthe other\r\n'.encode("utf-16"),
        b'Title;URL\nOne;"https://a.example/x,y"\n;\nTwo;https://b.example/\n',
    ],
)
def test_lists_as_people_save_them(tmp_path, content):
    (tmp_path / "list").write_bytes(content)
    assert read_url_list(tmp_path / "list") == ["https://a.example/x,y", "https://b.example/"]


@pytest.mark.parametrize("line", ["ftp://b.example/", "not an address"])
def test_a_bad_line_of_a_list_is_named(tmp_path, line):
    (tmp_path / "list").write_text(f"https://a.example/\n{line}\n")
    with pytest.raises(InputError, match="line 2"):
        read_url_list(tmp_path / "list")


@pytest.mark.parametrize(
    ("rules", "allowed"),
    [
        ("\ufeffUser-agent: *\rDisallow: /a\r", False),
        ("User-agent: *\nDisallow: /\nAllow: /a/", True),
        ("User-agent: *\nDisallow: /a/\nAllow: /a/", True),
        ("User-agent: *\nDisallow: /*/$", False),
        ("User-agent: *\nDisallow: /\nUser-agent: SenseMill\nDisallow: /b", True),
        ("User-agent: sensemill\nDisallow: /b\nUser-agent: x\nAllow: /\nUser-agent: sensemill\nDisallow: /a", False),
        ("User-agent: *\nDisallow: /\nUser-agent: sense\nAllow: /", False),
        ("User-agent: *\nDisallow: /a/\nAllow: /a/index.html", False),
        pytest.param("#\n" * 250_000 + "User-agent: *\nDisallow: /a\n" + "#" * 30_000, False, id="500 KB"),
    ],
)
def test_robots_txt_by_the_rfc(rules, allowed):
    assert Robots(rules.encode()).allows("https://a.example/a/") == allowed
