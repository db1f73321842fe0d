"""MediaWiki's XML dumps and exports."""

from collections.abc import Iterator
from urllib.parse import quote

from dictionaries.elements import read_elements
from harvest.formats.file import CorpusFile
from harvest.formats.wikitext import plain_text
from harvest.sampling import Text
from store.records import Document

WIKIPEDIA_LICENCE = "CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/)"
# A log item is asked for only so that it is dropped.
_TAGS = ("base", "title", "ns", "redirect", "revision", "page", "logitem")


def read_dump(file: CorpusFile) -> Iterator[Text]:
    """The newest revision of each article."""
    base, page, newest = "", dict[str, str](), ("", "", "")
    for element in read_elements(file.rewound(), file.name, *(f"{{*}}{tag}" for tag in _TAGS)):
        match tag := element.tag.rpartition("}")[2]:
            case "base":
                base = element.text or ""
            case "title" | "ns" | "redirect":
                page[tag] = element.text or ""
            case "revision" if element.findtext("{*}model", "wikitext") == "wikitext":
                time, number, text = (element.findtext(f"{{*}}{name}", "") for name in ("timestamp", "id", "text"))
                newest = (time, number, text) if time >= newest[0] else newest
            case "page":
                (time, number, text), title = newest, page.get("title", "")
                if page.get("ns", "0") == "0" and "redirect" not in page and text:
                    licence = file.licence or (WIKIPEDIA_LICENCE if ".wikipedia.org/" in base else "")
                    document = Document(_address(base, title) or file.name, title, time[:10], number, licence)
                    yield Text(document, plain_text(text) if file.may_match(text) else "")
                page, newest = {}, ("", "", "")


def _address(base: str, title: str) -> str:
    """`base` is the address of the wiki's main page."""
    stem = base[: base.find("title=") + 6] if "title=" in base else base[: base.rfind("/") + 1]
    return stem and stem + quote(title.replace(" ", "_"), safe=";@$!*(),/~:")
