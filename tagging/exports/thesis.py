"""The lexicon XML of Davis (2006), chapter 7, with definitions and the source of each example."""

import re
from collections.abc import Iterable
from typing import BinaryIO

from lxml import etree

from tagging.exports.credit import CHANGES, licence_link
from tagging.lexicon import Headword, Meaning

# What XML 1.0 forbids, and the controls that it allows but a terminal would obey.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def write(headwords: Iterable[Headword], out: BinaryIO) -> None:
    out.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<lexicon changes="{CHANGES}">\n'.encode())
    for headword in headwords:
        poly = etree.Element("poly")
        _add(poly, "noun", headword.noun.lemma, plural=headword.plural)
        for meaning in headword.meanings:
            _add_meaning(poly, meaning, headword)
        etree.indent(poly, level=1)
        out.write(b"  " + etree.tostring(poly, encoding="utf-8") + b"\n")
    out.write(b"</lexicon>\n")


def _add_meaning(poly: etree._Element, meaning: Meaning, headword: Headword) -> None:
    if meaning.sense is None:
        return
    element = _add(poly, "meaning", None, id=meaning.sense.id)
    _add(element, "def", meaning.sense.definition, labels="; ".join(meaning.sense.labels) or None)
    for translation in meaning.translations:
        _add(element, "trans", translation.lemma, plural=translation.plural or None, gender=translation.gender or None)
    written = set()
    for label in meaning.examples:
        if label.context.text in written:  # a sentence that uses the noun twice is one example
            continue
        written.add(label.context.text)
        document = headword.documents[label.context.document]
        _add(
            element,
            "ex",
            label.context.text,
            source=document.source,
            licence=document.licence,
            licence_url=licence_link(document.licence),
            accepted=None if label.accepted else "false",
        )


def _add(parent: etree._Element, tag: str, text: str | None, **attributes: str | None) -> etree._Element:
    given = {name.replace("_", "-"): _FORBIDDEN.sub(" ", v) for name, v in attributes.items() if v is not None}
    element = etree.SubElement(parent, tag, given)
    element.text = text and _FORBIDDEN.sub(" ", text)
    return element
