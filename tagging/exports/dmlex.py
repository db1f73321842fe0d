"""The XML of OASIS DMLex 1.0; with translations, its Crosslingual Module too."""

from collections.abc import Iterable
from typing import BinaryIO

from store.translations import Translation
from tagging.exports.credit import CHANGES, definition_credit, linked_credit
from tagging.exports.markup import (
    DECLARATION,
    Element,
    add,
    add_marked,
    allowed,
    distinct_examples,
    of_one_language,
    start_tag,
    write_element,
)
from tagging.lexicon import Headword

NAMESPACE = "http://docs.oasis-open.org/lexidma/ns/dmlex-1.0"


def write(headwords: Iterable[Headword], out: BinaryIO) -> None:
    first, headwords = of_one_language(headwords)
    out.write(DECLARATION + start_tag("lexicographicResource", xmlns=NAMESPACE, langCode=first.noun.language))
    for headword in headwords:
        write_element(_entry(headword), out)
    if first.language:
        write_element(add(None, "translationLanguage", langCode=first.language), out)
    harvested = add(None, "sourceIdentityTag", tag="harvested")
    add(harvested, "description", CHANGES)
    write_element(harvested, out)
    out.write(b"</lexicographicResource>\n")


def _entry(headword: Headword) -> Element:
    word = headword.noun.word
    entry = add(None, "entry", id=word)
    add(entry, "headword", headword.noun.lemma)
    add(entry, "partOfSpeech", tag="noun")
    _add_plural(entry, headword.plural)
    for meaning in headword.meanings:
        if meaning.sense is None:
            continue
        sense = add(entry, "sense", id=f"{word}#{meaning.sense.id}")  # two words may both have a sense "1"
        for tag in dict.fromkeys(map(allowed, meaning.sense.labels)):
            add(sense, "label", tag=tag)
        if credit := definition_credit(meaning.sense):  # a definition has no field for its source
            add(sense, "label", tag=f"definition from {credit}")
        if meaning.sense.definition:
            add(add(sense, "definition"), "text", meaning.sense.definition)
        for label in distinct_examples(meaning):
            credit = linked_credit(headword.documents[label.context.document])
            example = add(sense, "example", sourceIdentity="harvested", sourceElaboration=credit)
            add_marked(example, "text", label, "headwordMarker")
            if not label.accepted:
                add(example, "label", tag="unconfirmed")
        for translation in meaning.translations:
            _add_translation(sense, translation)
    return entry


def _add_translation(sense: Element, translation: Translation) -> None:
    element = add(sense, "headwordTranslation")
    add(element, "text", translation.lemma)
    add(element, "partOfSpeech", tag=f"noun-{translation.gender}" if translation.gender else "noun")
    _add_plural(element, translation.plural)


def _add_plural(parent: Element, plural: str) -> None:
    if plural:
        add(add(parent, "inflectedForm", tag="plural"), "text", plural)
