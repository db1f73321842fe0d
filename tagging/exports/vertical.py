"""A vertical file for Sketch Engine, NoSketch Engine or CWB: a token a line, with its lemma and sense."""

from collections.abc import Iterable
from html import escape
from typing import BinaryIO

from tagging.exports.credit import CHANGES, UNKNOWN, licence_link
from tagging.exports.markup import one_line
from tagging.exports.tokens import Token, by_document
from tagging.lexicon import Headword


def write(headwords: Iterable[Headword], out: BinaryIO) -> None:
    for headword in headwords:
        for document, sentences in by_document(headword, (e for m in headword.meanings for e in m.examples)):
            link = licence_link(document.licence)
            attributes = {
                "word": headword.noun.word,
                "source": document.source,
                "title": document.title,
                "date": document.date,
                "licence": document.licence or UNKNOWN,
                "licence_url": link,
                "changes": link and CHANGES,
            }
            listed = "".join(f' {name}="{_attribute(value)}"' for name, value in attributes.items() if value)
            body = "".join(f"<s>\n{''.join(map(_line, tokens))}</s>\n" for tokens in sentences)
            out.write(f"<doc{listed}>\n{body}</doc>\n".encode())


def _line(token: Token) -> str:
    if label := token.label:
        status = label.origin if label.accepted else "unconfirmed"
        columns = [token.form, label.context.word, label.sense.id if label.sense else "none", status]
    else:
        columns = [token.form, token.form.lower(), "-", "-"]
    return "\t".join(escape(one_line(column), quote=False) for column in columns) + "\n" + "<g/>\n" * token.is_glued


def _attribute(value: str) -> str:
    return escape(one_line(value), quote=False).replace('"', "&quot;")
