"""The review as a program holds it: one JSON question a line out, one answer a line in."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO

from store.errors import InputError
from store.records import Sense, Verdict
from tagging.exports.jsonl import json_line
from tagging.review.session import Question, Session

VERDICTS = [verdict for verdict in Verdict if verdict is not Verdict.SENSE]


def converse(session: Session, replies: Iterator[str], out: BinaryIO) -> None:
    """Ask until the questions or the replies run out. A reply that means nothing ends it: later ones may be astray."""
    numbered = ((number, reply) for number, line in enumerate(replies, 1) if (reply := line.strip()))
    while question := session.question:
        out.write(json_line(_record(question, session.ranked(question.chances))))
        out.flush()
        number, reply = next(numbered, (0, ""))
        if not reply:
            return
        if any(sense.id == reply for sense in session.noun.senses):
            session.answer(Verdict.SENSE, reply)
        elif reply.lower() in VERDICTS:
            session.answer(Verdict(reply.lower()))
        elif reply.lower() == "undo":
            session.undo()
        elif reply.lower() == "skip":
            session.skip()
        else:
            raise InputError(
                f'Input line {number}: "{reply[:80]}" is neither a sense id of "{session.noun.word}" '
                f"nor one of {', '.join(VERDICTS)}, skip and undo. The answers before it are saved."
            )


def _record(question: Question, senses: Sequence[Sense]) -> dict[str, object]:
    context = question.context
    record: dict[str, object] = {
        "id": context.id,
        "text": context.text,
        "start": context.start,
        "end": context.end,
        "senses": [{"id": sense.id, "definition": sense.definition} for sense in senses],
        "before": context.before,
        "after": context.after,
        "source": question.document.source,
    }
    if question.earlier:
        record["answers"] = [{"annotator": a.annotator, "answer": a.sense or a.verdict} for a in question.earlier]
    return record
