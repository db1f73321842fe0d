"""The lexicon XML of Davis (2006), chapter 7, with definitions and sources. Its schema is dictionaries/lexicon.xsd."""

from collections.abc import Iterable
from typing import BinaryIO

from store.records import Sense
from tagging.exports.credit import CHANGES, licence_link
from tagging.exports.markup import DECLARATION, Element, add, distinct_examples, start_tag, write_element
from tagging.labels import PERSON, Label
from tagging.lexicon import Headword


def write(headwords: Iterable[Headword], out: BinaryIO) -> None:
    out.write(DECLARATION + start_tag("lexicon", changes=CHANGES))
    for headword in headwords:
        poly = add(None, "poly")
        add(poly, "noun", headword.noun.lemma, plural=headword.plural, lang=headword.noun.language)
        for meaning in headword.meanings:
            if sense := meaning.sense:
                element = add(poly, "meaning", id=sense.id)
                _add_definition(element, sense)
                for t in meaning.translations:
                    add(
                        element,
                        "trans",
                        t.lemma,
                        plural=t.plural or None,
                        gender=t.gender or None,
                        lang=headword.language,
                    )
                for label in distinct_examples(meaning):
                    _add_example(element, label, headword)
        write_element(poly, out)
    out.write(b"</lexicon>\n")


def _add_definition(meaning: Element, sense: Sense) -> None:
    add(
        meaning,
        "def",
        sense.definition,
        fields="; ".join(sense.fields) or None,
        usage="; ".join(sense.usage) or None,
        source=sense.source or None,
        licence=sense.licence or None,
        licence_url=licence_link(sense.licence),
    )


def _add_example(meaning: Element, label: Label, headword: Headword) -> None:
    context = label.context
    document = headword.documents[context.document]
    add(
        meaning,
        "ex",
        context.text,
        source=document.source,
        licence=document.licence,
        licence_url=licence_link(document.licence),
        title=document.title or None,
        date=document.date or None,
        revision=document.revision or None,
        id=context.id,
        form=context.text[context.start : context.end],
        start=str(context.start),
        origin=label.origin,
        confidence=None if label.origin == PERSON else str(round(label.confidence, 4)),
        accepted=None if label.accepted else "false",
        name="true" if context.is_name else None,
        pick=headword.picks.get(context.id),
    )
