"""Senseval lexical-sample XML, with the answers both in it and in its key."""

from collections.abc import Iterable
from typing import BinaryIO

from harvest.formats.keys import key_field, xml_name
from tagging.exports.credit import CHANGES, credit_line
from tagging.exports.markup import DECLARATION, add, add_marked, of_one_language, one_line, start_tag, write_element
from tagging.lexicon import Headword

UNASSIGNABLE = "U"


def write(headwords: Iterable[Headword], out: BinaryIO, key: BinaryIO | None = None) -> None:
    """An instance whose label is not accepted has no answer, as the format cannot mark a guess."""
    first, headwords = of_one_language(h for h in headwords if any(meaning.examples for meaning in h.meanings))
    out.write(DECLARATION + f"<!-- {CHANGES} -->\n".encode() + start_tag("corpus", lang=first.noun.language))
    for headword in headwords:
        item = f"{'_'.join(one_line(headword.noun.word).split())}.n"
        lexelt = add(None, "lexelt", item=item, pos="n")
        # By id: an order by sense would give the answers away to whatever splits the file.
        for label in sorted((e for m in headword.meanings for e in m.examples), key=lambda label: label.context.id):
            context, name = label.context, xml_name(label.context.id)
            instance = add(lexelt, "instance", id=name, docsrc=credit_line(headword.documents[context.document]))
            if label.accepted:
                sense = key_field(label.sense.id) if label.sense else UNASSIGNABLE
                add(instance, "answer", instance=name, senseid=sense)
                if key:
                    key.write(f"{item} {name} {sense}\n".encode())
            lines = add_marked(instance, "context", label, "head")
            lines.text = f"{one_line(context.before)}\n{lines.text}"
            lines[0].tail = f"{lines[0].tail}\n{one_line(context.after)}"
        write_element(lexelt, out)
    out.write(b"</corpus>\n")
