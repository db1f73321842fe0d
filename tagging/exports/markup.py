"""What the XML formats share: elements that any text can go into, written an entry at a time."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO
from xml.sax.saxutils import quoteattr

from lxml import etree

from store.errors import InputError
from tagging.labels import Label
from tagging.lexicon import Headword, Meaning

Element = etree._Element

DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'

# What XML 1.0 forbids, and the controls that it allows but a terminal would obey.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LINE_ENDS = re.compile("[\t\n\r\u2028\u2029]")


def allowed(text: str) -> str:
    """`text` with a space for each character that XML forbids. Offsets are kept."""
    return _FORBIDDEN.sub(" ", text)


def one_line(text: str) -> str:
    return text if text.isprintable() else _LINE_ENDS.sub(" ", allowed(text))


def add(parent: Element | None, tag: str, text: str | None = None, /, **attributes: str | None) -> Element:
    """A new element. `licence_url` is written `licence-url`, `xml_id` is `xml:id`, and None is left out."""
    given = {
        name.replace("xml_", "{http://www.w3.org/XML/1998/namespace}").replace("_", "-"): allowed(value)
        for name, value in attributes.items()
        if value is not None
    }
    element = etree.Element(tag, given) if parent is None else etree.SubElement(parent, tag, given)
    element.text = text and allowed(text)
    return element


def add_marked(parent: Element, tag: str, label: Label, marker: str, **attributes: str) -> Element:
    """The sentence of `label`, with its noun in an element of its own."""
    context = label.context
    text = one_line(context.text)
    element = add(parent, tag, text[: context.start])
    add(element, marker, text[context.start : context.end], **attributes).tail = text[context.end :]
    return element


def start_tag(tag: str, **attributes: str) -> bytes:
    listed = "".join(f" {name}={quoteattr(allowed(value))}" for name, value in attributes.items())
    return f"<{tag}{listed}>\n".encode()


def write_element(element: Element, out: BinaryIO, level: int = 1) -> None:
    _indent(element, level)
    out.write(b"  " * level + etree.tostring(element, encoding="utf-8") + b"\n")


def distinct_examples(meaning: Meaning) -> list[Label]:
    """A sentence that uses the noun twice is one example."""
    first: dict[str, Label] = {}
    for label in meaning.examples:
        first.setdefault(one_line(label.context.text), label)
    return [*first.values()]


def of_one_language(headwords: Iterable[Headword]) -> tuple[Headword, Iterator[Headword]]:
    """The first of `headwords` and all of them, for a format whose root names one language and cannot be empty."""
    rest = iter(headwords)
    first = next(rest, None)
    if first is None:
        raise InputError("There is no example to export. Loosen the filters, or give some answers with `tag review`.")

    def check(headword: Headword) -> Headword:
        if headword.noun.language != first.noun.language:
            raise InputError(
                f'This format holds one language, but "{first.noun.word}" is {first.noun.language} and '
                f'"{headword.noun.word}" is {headword.noun.language}. Name the words of one language.'
            )
        return headword

    return first, chain([first], map(check, rest))


def _indent(element: Element, level: int) -> None:
    """Unlike `etree.indent`, this adds nothing to a sentence that begins or ends with its marked noun."""
    if len(element) and element.text is None:
        element.text = "\n" + "  " * (level + 1)
        for child in element:
            _indent(child, level + 1)
            child.tail = element.text
        element[-1].tail = element.text[:-2]
