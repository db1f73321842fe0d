"""The main text of a web page: its prose, without menus, notices, captions, comments and teasers."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import cast

from lxml import etree

Element = etree._Element

MAIN_SHARE = 0.7
"""The main text is the smallest container that has this much of the page's prose."""
PARDON = 4
"""An element named like furniture is the article after all if it has this many times the prose of the rest."""

_NEVER_PROSE = (
    *(
        "title",
        "script",
        "style",
        "noscript",
        "template",
        "svg",
        "math",
        "iframe",
        "object",
        "video",
        "audio",
        "canvas",
    ),
    *("nav", "menu", "aside", "footer", "dialog", "figcaption", "caption", "address", "rt"),
    *("button", "select", "textarea", "label"),
)
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "th", "dt", "summary", "legend"})
_BLOCKS = _HEADINGS | {
    *("html", "body", "main", "article", "section", "header", "div", "center", "form", "fieldset", "details", "figure"),
    *("p", "pre", "blockquote", "hr", "ul", "ol", "li", "dl", "dd", "table", "tr", "td"),
}
_CONTAINERS = frozenset({"main", "article", "div", "td"})
"""What an article may fill. A long list, quotation or section is only a part of one."""
_FURNITURE = re.compile(
    r"caption|credit|cookie|consent|gdpr|newsletter|subscri|sign-?up|promo|advert|sponsor|related|recommend|teaser"
    r"|disclaimer|disclosure|copyright|byline|author|comment(?!ary)|footer|sidebar|side-bar|breadcrumb|social|share"
    r"|popup|modal|dialog|banner|complementary|contentinfo|navigation|menu|hatnote|reflist|references|infobox"
    r"|(?<![a-z])(?:ads?|bio|nav|navbar|navbox|noprint|thumb)(?![a-z])"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_NOTICE = re.compile(
    r"\b(?:(?:we|site|website|web|sitio) (?:\w+ ){0,2}(?:uses?|usa|utiliza)|utilizamos|usamos|use of|uso de)"
    r" (?:[\w-]+ ){0,2}cookies|\bcookies? (?:policy|settings|preferences)|\baccept (?:all )?cookies"
    r"|\ball rights reserved|\btodos los derechos reservados|©"
    r"|\benable javascript|\bjavascript is (?:disabled|required)"
    r"|\b(?:our|nuestra) (?:newsletters?|privacy (?:policy|notice)|terms of (?:use|service)|política de privacidad)"
    r"|\bclick here\b|\byour inbox\b|\byour e-?mail address will\b"
)
_NOTICE_CUES = ("cookie", "reserv", "©", "javascript", "our ", "nuestra", "click here")
_LONGEST_NOTICE = 700
_STOP = re.compile(r"[.!?…。](?:\W|$)")


@dataclass(frozen=True, slots=True)
class _Paragraph:
    text: str
    furniture: tuple[int, ...]
    """The elements round it that are named or built like furniture, outermost first."""


def strip_non_prose(root: Element) -> None:
    etree.strip_elements(root, *_NEVER_PROSE, with_tail=False)


def main_text(root: Element) -> str:
    """The paragraphs of a page that `strip_non_prose` has been through, with blank lines between them."""
    page = _Reading(root)
    # Layouts have names such as "has-sidebar", so furniture that holds the article must be told from the rest.
    holders = Counter[tuple[int, ...]]()
    for paragraph in page.paragraphs:
        holders[paragraph.furniture] += len(paragraph.text) * (1 if paragraph.furniture else PARDON)
    article = max(holders, key=holders.__getitem__, default=())
    texts = [p.text if p.furniture == article[: len(p.furniture)] else "" for p in page.paragraphs]
    sizes = [0, *accumulate(map(len, texts))]
    start, end = next(
        (span for span in page.spans if sizes[span[1]] - sizes[span[0]] >= MAIN_SHARE * sizes[-1]), (0, None)
    )
    return "\n\n".join(filter(None, texts[start:end]))


def prose_lines(lines: Iterable[str]) -> str:
    """The same for a page whose markup is gone, as far as its lines can tell."""
    return "\n\n".join(line for line in map(str.strip, lines) if _is_prose(line))


def _is_prose(text: str) -> bool:
    if not _STOP.search(text) or " " not in text:
        return False
    plain = text.lower()
    return not (len(text) < _LONGEST_NOTICE and any(cue in plain for cue in _NOTICE_CUES) and _NOTICE.search(plain))


class _Reading:
    """One pass over a page, which gathers its paragraphs of prose."""

    def __init__(self, root: Element) -> None:
        self.paragraphs: list[_Paragraph] = []
        self.spans: list[tuple[int, int]] = []
        """The paragraphs of each container that has several, inner ones first."""
        self._pieces: list[str] = []
        self._linked = 0
        self._furniture: tuple[int, ...] = ()
        self._named = 0
        self._headlines = 0
        self._read(root)

    def _read(self, element: Element) -> None:
        """The parser refuses deep nesting, which bounds the recursion."""
        tag, attributes = element.tag, cast(dict[str, str], dict(element.items()))
        if tag in _HEADINGS or "hidden" in attributes or _HIDDEN.search(attributes.get("style", "")):
            if tag in _BLOCKS:
                self._end_paragraph()
            if tag in _HEADINGS and tag != "h1" and _leads_away(element):
                self._headlines += 1
            return
        if tag == "br":  # one only wraps a line; two end a paragraph
            if self._pieces[-1:] == ["\v"] or (self._pieces[-2:-1] == ["\v"] and self._pieces[-1].isspace()):
                self._end_paragraph()
            self._pieces.append("\v")
            return
        names = f"{attributes.get('class', '')} {attributes.get('id', '')} {attributes.get('role', '')}"
        # An inline element is furniture only if it does not continue a sentence.
        is_apart = tag in _BLOCKS or (tag != "a" and not "".join(self._pieces[-3:]).strip())
        is_furniture = is_apart and tag not in ("html", "body") and _is_furniture(names)
        is_block = tag in _BLOCKS or is_furniture
        if is_block:
            self._end_paragraph()
        outer, first, mark, headlines = self._furniture, len(self.paragraphs), len(self._pieces), self._headlines
        if is_furniture:
            self._named += 1
            self._furniture += (self._named,)
        if text := element.text:
            self._pieces.append(text)
        for child in element:
            self._read(child)
            if tail := child.tail:
                self._pieces.append(tail)
        if tag == "a" and "href" in attributes:
            self._linked += sum(map(len, self._pieces[mark:]))
        if is_block:
            self._end_paragraph()
            self._furniture = outer
            if len(self.paragraphs) > first + 1:
                if tag in _CONTAINERS:
                    self.spans.append((first, len(self.paragraphs)))
            elif len(self.paragraphs) > first and self._headlines == headlines + 1:  # a teaser for another page
                self._named += 1
                self.paragraphs[first] = _Paragraph(self.paragraphs[first].text, (*outer, self._named))

    def _end_paragraph(self) -> None:
        if not self._pieces:
            return
        raw, linked = "".join(self._pieces), self._linked
        self._pieces, self._linked = [], 0
        if not raw.isspace():
            text = "\n".join(filter(None, (" ".join(line.split()) for line in raw.split("\v"))))
            if linked < 0.8 * len(text) and _is_prose(text):
                self.paragraphs.append(_Paragraph(text, self._furniture))


def _leads_away(heading: Element) -> bool:
    links = (*heading.iter("a"), *heading.iterancestors("a"))
    return any("#" not in link.get("href", "#") for link in links)


@lru_cache(maxsize=2**14)
def _is_furniture(names: str) -> bool:
    return bool(_FURNITURE.search(names.lower()))
