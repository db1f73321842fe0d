"""TEI Lex-0, version 0.9.5."""

import re
from collections.abc import Iterable
from typing import BinaryIO

from store.records import Document, Sense
from store.translations import Translation
from tagging.exports.credit import CHANGES, UNKNOWN, definition_credit, licence_link
from tagging.exports.markup import (
    DECLARATION,
    Element,
    add,
    add_marked,
    distinct_examples,
    of_one_language,
    start_tag,
    write_element,
)
from tagging.lexicon import Headword

_GENDERS = {"m": "masculine", "f": "feminine", "n": "neuter"}
_USAGE_TYPES = {
    **dict.fromkeys(("obsolete", "obsolescent", "archaic", "dated", "historical", "recent"), "temporal"),
    **dict.fromkeys(("colloquial", "informal", "formal", "slang", "cant", "low", "vulgar"), "socioCultural"),
    **dict.fromkeys(("humorous", "contemptuous", "derogatory"), "attitude"),
    **dict.fromkeys(("provincial", "dialectal", "local"), "geographic"),
    "rare": "frequency",
    "poetic": "textType",
    "figurative": "meaningType",
}
_URL = re.compile(r"https?://[\w.-]+(?::\d+)?(?:[\w./~:?=&()+,;@!*'-]|%[0-9A-Fa-f]{2})*", re.ASCII)


def write(headwords: Iterable[Headword], out: BinaryIO) -> None:
    first, headwords = of_one_language(headwords)
    out.write(DECLARATION + start_tag("TEI", xmlns="http://www.tei-c.org/ns/1.0", type="lex-0"))
    write_element(_header(first), out)
    out.write(b"  <text>\n    <body>\n")
    for headword in headwords:
        write_element(_entry(headword), out, level=3)
    out.write(b"    </body>\n  </text>\n</TEI>\n")


def _header(first: Headword) -> Element:
    header = add(None, "teiHeader")
    description = add(header, "fileDesc")
    add(add(description, "titleStmt"), "title", "Senses of nouns, with examples")
    publication = add(description, "publicationStmt")
    add(publication, "publisher", "Unpublished; made with sensemill")
    add(add(publication, "availability"), "p", f"Each example names its source and licence. {CHANGES}")
    languages = add(add(header, "profileDesc"), "langUsage")
    add(languages, "language", ident=first.noun.language, role="objectLanguage")
    if first.language:
        add(languages, "language", ident=first.language, role="targetLanguage")
    return header


def _entry(headword: Headword) -> Element:
    noun = headword.noun
    key = f"{noun.language}.{_name(noun.word, '')}"
    entry = add(None, "entry", xml_id=key, xml_lang=noun.language, type="mainEntry")
    add(add(entry, "form", type="lemma"), "orth", noun.lemma)
    add(add(entry, "gramGrp"), "gram", "noun", type="pos")
    _add_plural(entry, headword.plural)
    for meaning in headword.meanings:
        if meaning.sense:
            sense = add(entry, "sense", xml_id=f"{key}-{_name(meaning.sense.id, '.-')}", n=meaning.sense.id)
            _add_definition(sense, meaning.sense)
            for translation in meaning.translations:
                _add_translation(sense, translation, headword.language)
            for label in distinct_examples(meaning):
                example = add(sense, "cit", type="example", subtype=None if label.accepted else "unconfirmed")
                add_marked(example, "quote", label, "seg", type="headword")
                _add_source(example, headword.documents[label.context.document])
    return entry


def _add_plural(parent: Element, plural: str) -> None:
    if plural:
        form = add(parent, "form", type="inflected")
        add(form, "orth", plural)
        add(add(form, "gramGrp"), "gram", "plural", type="number")


def _add_definition(element: Element, sense: Sense) -> None:
    for field in sense.fields:
        add(element, "usg", field, type="domain")
    for label in sense.usage:
        add(element, "usg", label, type=_USAGE_TYPES.get(label, "hint"))
    if sense.definition:
        add(element, "def", sense.definition)
    if credit := definition_credit(sense):
        add(element, "note", credit, type="definitionSource")


def _add_translation(sense: Element, translation: Translation, language: str | None) -> None:
    citation = add(sense, "cit", type="translationEquivalent", xml_lang=language)
    add(add(citation, "form"), "orth", translation.lemma)
    if translation.gender:
        add(add(citation, "gramGrp"), "gram", _GENDERS.get(translation.gender, translation.gender), type="gender")
    _add_plural(citation, translation.plural)


def _add_source(example: Element, document: Document) -> None:
    source = add(example, "bibl")
    if document.title:
        add(source, "title", document.title)
    add(source, "ref", document.source, type="bibliography", target=_target(document.source))
    licence = add(source, "note", type="licence")
    add(
        licence, "ref", document.licence or UNKNOWN, type="bibliography", target=_target(licence_link(document.licence))
    )


def _target(address: str | None) -> str | None:
    return address if address and _URL.fullmatch(address) else None


def _name(text: str, kept: str) -> str:
    """`text` as part of an `xml:id`, and different for each text."""
    return re.sub(f"[^A-Za-z0-9{kept}]", lambda other: f"_{ord(other[0]):x}_", text)
