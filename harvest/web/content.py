"""Reading what a server sent: a page, or a sitemap (https://www.sitemaps.org/protocol.html)."""

import re
import zlib
from datetime import UTC, datetime

from lxml import etree

from dictionaries.elements import parse_xml
from harvest.addresses import web_address
from harvest.html import MAX_PAGE_BYTES, PageError, WebPage, decode_page
from store.records import Document
from store.web import Fetched, Kind

MAX_SITEMAP_BYTES = 50 * 2**20
MAX_LINKS = 50_000
"""Both are the sitemap protocol's."""

_PAGES = ("text/html", "application/xhtml+xml", "text/plain", "")
_SITEMAPS = ("text/xml", "application/xml", "application/gzip", "application/x-gzip")
_SITEMAP = re.compile(rb"<(?:\w+:)?(urlset|sitemapindex)\b")
_MARKUP = re.compile(rb"<(?:!doctype html|html|head|body|p)\b", re.IGNORECASE)


def size_limit(url: str, content_type: str) -> int:
    """How much may be read of such content; raises if it is of no use, so that none is read."""
    kind = _media_type(content_type)
    if kind in _SITEMAPS or url.endswith((".xml", ".xml.gz")):
        return MAX_SITEMAP_BYTES
    if kind in _PAGES:
        return MAX_PAGE_BYTES
    raise PageError(f"is {kind[:60]}, not HTML or plain text")


def read_content(url: str, address: str, content_type: str, body: bytes) -> Fetched:
    """`address` is where a request for `url` was redirected to."""
    if body.startswith(b"\x1f\x8b"):
        body = _unzipped(body)
    kind, today = _media_type(content_type), datetime.now(UTC).date().isoformat()
    head = body[:4096]
    if (root := _SITEMAP.search(head)) and not _MARKUP.search(head, 0, root.start()):
        listed = Kind.SITEMAP if root[1] == b"urlset" else Kind.INDEX
        return Fetched(url, listed, Document(address), links=_addresses(_locations(body), address))
    if "html" in kind or (kind != "text/plain" and _MARKUP.search(head)):
        page = WebPage(decode_page(body, content_type), address)
        links = page.links()[:MAX_LINKS]
        return Fetched(url, Kind.PAGE, page.document(date=today), page.text(), tuple(links))
    text = decode_page(body, content_type).replace("\r\n", "\n")
    if kind not in _PAGES or "\0" in text or len(body) > MAX_PAGE_BYTES:
        raise PageError("is not HTML, plain text or a sitemap")
    if (words := text.split()) and all(word.startswith(("http://", "https://")) for word in words):
        return Fetched(url, Kind.SITEMAP, Document(address), links=_addresses(words, address))
    return Fetched(url, Kind.PAGE, Document(address, date=today), text)


def _media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()


def _unzipped(body: bytes) -> bytes:
    try:
        plain = zlib.decompressobj(wbits=31).decompress(body, MAX_SITEMAP_BYTES + 1)
    except zlib.error as error:
        raise PageError("is damaged") from error
    if len(plain) > MAX_SITEMAP_BYTES:
        raise PageError(f"has more than {MAX_SITEMAP_BYTES >> 20} MB")
    return plain


def _locations(body: bytes) -> list[str]:
    if body.count(b"<") > 40 * MAX_LINKS:
        raise PageError(f"has more than {40 * MAX_LINKS:,} tags")
    try:
        root = parse_xml(body)
    except etree.XMLSyntaxError as error:
        raise PageError(f"is not well-formed XML ({error.msg[:100]})") from error
    # Only an entry's own <loc>: that of a picture or a video lies one level deeper.
    return [location.text for location in root.iterfind("*/{*}loc") if location.text]


def _addresses(links: list[str], base: str) -> tuple[str, ...]:
    return tuple(filter(None, dict.fromkeys(web_address(link, base) for link in links[:MAX_LINKS])))
