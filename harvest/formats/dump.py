"""MediaWiki's XML dumps and exports."""

from collections.abc import Iterator
from itertools import chain
from urllib.parse import quote

from lxml import etree

from harvest.formats.file import CorpusFile
from harvest.formats.wikitext import plain_text
from harvest.sampling import Text
from store.errors import InputError
from store.records import Document

WIKIPEDIA_LICENCE = "CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/)"
_CHUNK = 2**16


def read_dump(file: CorpusFile) -> Iterator[Text]:
    """The newest revision of each article."""
    base, newest = "", ("", "", "")
    for element in _elements(file):
        match etree.QName(element).localname:
            case "base":
                base = element.text or ""
            case "revision":
                if element.findtext("{*}model", "wikitext") == "wikitext":
                    time, number, text = (element.findtext(f"{{*}}{name}", "") for name in ("timestamp", "id", "text"))
                    newest = (time, number, text) if time >= newest[0] else newest
            case _:
                (time, number, text), newest = newest, ("", "", "")
                if element.findtext("{*}ns", "0") == "0" and element.find("{*}redirect") is None and text:
                    title = element.findtext("{*}title", "")
                    licence = file.licence or (WIKIPEDIA_LICENCE if ".wikipedia.org/" in base else "")
                    document = Document(_address(base, title) or file.name, title, time[:10], number, licence)
                    yield Text(document, plain_text(text) if file.may_match(text) else "")


def _elements(file: CorpusFile) -> Iterator[etree._Element]:
    """Each is dropped after use, so that memory does not grow with the dump."""
    tags = ("{*}base", "{*}revision", "{*}page", "{*}logitem")
    parser = etree.XMLPullParser(tag=tags, resolve_entities=False, no_network=True, remove_comments=True)
    try:
        for chunk in chain([file.head.lstrip()], iter(lambda: file.stream.read(_CHUNK), b"")):
            parser.feed(chunk)
            for _, element in parser.read_events():
                assert isinstance(element, etree._Element)
                yield element
                if (parent := element.getparent()) is not None:
                    element.clear()
                    parent.remove(element)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(f"{file.name} is damaged or incomplete: {error.msg}. Get it again.") from error


def _address(base: str, title: str) -> str:
    """`base` is the address of the wiki's main page."""
    stem = base[: base.find("title=") + 6] if "title=" in base else base[: base.rfind("/") + 1]
    return stem and stem + quote(title.replace(" ", "_"), safe=";@$!*(),/~:")
