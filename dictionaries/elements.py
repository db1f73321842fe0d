"""Reading a user's XML piece by piece. No DTD is fetched and no entity is expanded."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from io import RawIOBase
from pathlib import Path
from typing import IO, Any

from dictionaries.files import reporting_damage
from store.errors import InputError

Element = Any
"""One of lxml's."""

MAX_ELEMENT_BYTES = 64 * 2**20
"""For one entry or sentence. libxml2 itself refuses nesting deeper than 256, and a text of over 10 MB."""

_SAFE: dict[str, Any] = {"resolve_entities": False, "no_network": True, "remove_comments": True, "remove_pis": True}
_BLOCK = 2**16
_ROOT = re.compile(r"\s*+(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)\s*+)*+<([\w:.-]+)", re.DOTALL)


def root_name(head: str) -> str:
    """The name of the first element, if `head` is the beginning of an XML file."""
    return root[1] if (root := _ROOT.match(head)) else ""


def parse_xml(data: bytes) -> Element:
    """The root of a whole document. An entity stays a node of its own."""
    from lxml import etree

    return etree.fromstring(data.lstrip(), etree.XMLParser(**_SAFE))


def read_elements(stream: IO[bytes] | RawIOBase, name: Path | str, *tags: str) -> Iterator[Element]:
    """Each element with one of `tags`, once it is complete. It is emptied when the next is asked for."""
    from lxml import etree

    parser: Any = etree.XMLPullParser(tag=tags, **_SAFE)
    held = 0
    with reporting_syntax(name), reporting_damage(name):
        block = stream.read(_BLOCK).lstrip()
        while True:
            parser.feed(block) if block else parser.close()
            held += len(block)
            for _, element in parser.read_events():
                _refuse_entities(element, name)
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
                held = 0
            if not block:
                return
            if held > MAX_ELEMENT_BYTES:
                raise InputError(f"{name} has more than {MAX_ELEMENT_BYTES >> 20} MB in one element. Split it.")
            block = stream.read(_BLOCK)


@contextmanager
def reporting_syntax(name: Path | str) -> Iterator[None]:
    """Turn the parser's complaint into an error that names the file."""
    from lxml import etree

    try:
        yield
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{name} is not well-formed XML: {error.msg}. Mend it there, or get it again if it is incomplete."
        ) from error


def text_of(element: Element | None) -> str:
    """All the text inside `element`, with single spaces."""
    text = "" if element is None else "".join(element.itertext()) if len(element) else element.text or ""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _refuse_entities(element: Element, name: Path | str) -> None:
    from lxml import etree

    for entity in element.iter(etree.Entity):
        raise InputError(f"{name}, line {entity.getparent().sourceline}: replace the entity {entity.text} by its text.")
