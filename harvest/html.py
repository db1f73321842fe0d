"""A web page's bytes as text, and what the page says of itself."""

import codecs
import re
from collections.abc import Callable

from bs4.dammit import EncodingDetector
from lxml import etree

from harvest.addresses import web_address
from harvest.maintext import main_text, strip_non_prose
from store.errors import InputError
from store.records import Document

MAX_PAGE_BYTES = 10 * 2**20
MAX_TAGS = 500_000
MAX_ATTRIBUTES = 1000
MAX_DEPTH = 256
"""libxml2's limit."""

_CHARSET = re.compile(r"charset\s*=\s*[\"']?([\w.:-]+)", re.IGNORECASE)
# Browsers read on after these, and libxml2 does not.
_EARLY_END = re.compile(r"</(?:body|html|BODY|HTML)\s*>")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_DATE_NAMES = ("article:published_time", "datepublished", "date", "dc.date", "dcterms.date")
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d{4}\)(\S+) -->")


class PageError(InputError):
    """A page is past a limit. The message completes "The page ..."."""


def decode_page(data: bytes, content_type: str = "") -> str:
    """Valid UTF-8 is taken as that, whatever is claimed. Bytes that do not fit become U+FFFD, which no context has."""
    data, marked = EncodingDetector.strip_byte_order_mark(data)
    try:
        return data.decode(marked or "utf-8")
    except UnicodeDecodeError:
        sent = _CHARSET.search(content_type)
        stated = marked or (sent and sent[1]) or EncodingDetector.find_declared_encoding(data[:4096], is_html=True)
    try:
        # As in the WHATWG Encoding Standard, Latin-1 and ASCII mean Windows-1252.
        name = codecs.lookup(stated or "cp1252").name
        return data.decode("cp1252" if name in ("iso8859-1", "ascii", "punycode") else name, "replace")
    except (LookupError, ValueError):
        return data.decode("cp1252", "replace")


class _AttributeLimit:
    """A parser target that builds nothing. Building a tree takes time in the square of a tag's attributes."""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(attributes) > MAX_ATTRIBUTES:
            raise PageError(f"has a tag with more than {MAX_ATTRIBUTES:,} attributes")

    def close(self) -> None:
        pass


class WebPage:
    """Parsed HTML. `url` is where it was found, if that is known."""

    def __init__(self, html: str, url: str = "") -> None:
        if len(html) > MAX_PAGE_BYTES or html.count("<") > MAX_TAGS:
            raise PageError(f"has more than {MAX_PAGE_BYTES >> 20} MB or {MAX_TAGS:,} tags")
        parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False)
        data = _EARLY_END.sub("", html).encode(errors="replace") or b" "
        etree.fromstring(data, etree.HTMLParser(encoding="utf-8", target=_AttributeLimit()))  # type: ignore[arg-type]
        root = etree.fromstring(data, parser)
        if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log.filter_from_fatals()):
            raise PageError(f"has elements nested more than {MAX_DEPTH} deep")
        self._root = etree.Element("html") if root is None else root
        saved = _SAVED_FROM.search(html, 0, 1000)
        self.url = url or self._related("canonical", "") or (web_address(saved[1]) if saved else None) or ""

    def links(self) -> list[str]:
        """Where the page leads, as far as it lets robots follow. Ask before `text`, which takes the menus away."""
        if re.search(r"nofollow|none", self._meta("robots"), re.IGNORECASE):
            return []
        stated = self._root.find(".//base[@href]")
        base = (stated is not None and web_address(stated.get("href", ""), self.url)) or self.url
        anchors = (a for a in self._root.iter("a", "area") if "nofollow" not in a.get("rel", "").lower())
        return [*filter(None, dict.fromkeys(web_address(a.get("href", ""), base) for a in anchors))]

    def document(self, name: str = "", date: str = "", licence: str = "") -> Document:
        """The arguments stand in for what the page does not state."""
        title = self._meta("og:title") or self._root.findtext(".//title") or ""
        stated = _DATE.match(self._meta(*_DATE_NAMES))
        return Document(
            self.url or name,
            " ".join(title.split())[:500],
            stated[0] if stated else date,
            licence=self._related("license", self.url) or licence,
        )

    def text(self, may_match: Callable[[str], bool] = bool) -> str:
        """The main text; or nothing, and sooner, if `may_match` finds nothing of interest on the page."""
        strip_non_prose(self._root)
        return main_text(self._root) if may_match(" ".join(map(str, self._root.itertext()))) else ""

    def _meta(self, *names: str) -> str:
        for meta in self._root.iter("meta"):
            if (meta.get("name") or meta.get("property") or meta.get("itemprop") or "").lower() in names:
                return meta.get("content", "")
        return ""

    def _related(self, relation: str, base: str) -> str:
        for link in self._root.iter("link"):
            if relation in link.get("rel", "").lower().split():
                return web_address(link.get("href", ""), base) or ""
        return ""
