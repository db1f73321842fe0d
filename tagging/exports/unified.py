"""The unified WSD XML of Raganato, Camacho-Collados and Navigli (2017), and its key."""

from collections.abc import Iterable
from itertools import count
from typing import BinaryIO

from harvest.formats.keys import key_field, xml_name
from tagging.exports.credit import CHANGES, licence_link
from tagging.exports.markup import DECLARATION, Element, add, of_one_language, start_tag, write_element
from tagging.exports.tokens import Token, by_document
from tagging.labels import Label
from tagging.lexicon import Headword


def write(headwords: Iterable[Headword], out: BinaryIO, key: BinaryIO | None = None) -> None:
    """An instance whose label is not accepted has no line in the key, as the format cannot mark a guess."""
    first, headwords = of_one_language(filter(_with_senses, headwords))
    out.write(DECLARATION + start_tag("corpus", lang=first.noun.language, source="sensemill", changes=CHANGES))
    names = (f"d{number:03}" for number in count())
    for headword in headwords:
        for document, sentences in by_document(headword, _with_senses(headword)):
            name, link, title = next(names), licence_link(document.licence), document.title or None
            text = add(
                None, "text", id=name, source=document.source, title=title, licence=document.licence, licence_url=link
            )
            for number, tokens in enumerate(sentences):
                sentence = add(text, "sentence", id=f"{name}.s{number:03}")
                for token in tokens:
                    _add_token(sentence, token)
                    if key and (label := token.label) and label.sense and label.accepted:
                        key.write(f"{xml_name(label.context.id)} {key_field(label.sense.id)}\n".encode())
            write_element(text, out)
    out.write(b"</corpus>\n")


def _with_senses(headword: Headword) -> list[Label]:
    return [label for meaning in headword.meanings if meaning.sense for label in meaning.examples]


def _add_token(sentence: Element, token: Token) -> None:
    join = "right" if token.is_glued else None  # as in TEI
    if token.label:
        context = token.label.context
        lemma = context.word.replace(" ", "_")
        add(sentence, "instance", token.form, id=xml_name(context.id), lemma=lemma, pos="NOUN", join=join)
    else:  # only the nouns were analysed, and "X" is the universal tag for "unknown"
        pos = "X" if any(map(str.isalnum, token.form)) else "."
        add(sentence, "wf", token.form, lemma=token.form.lower(), pos=pos, join=join)
