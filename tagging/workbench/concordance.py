"""A noun's labelled lines: choosing some, putting them in order, and each sense's collocates."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from store.contexts import load_contexts, load_documents
from store.database import Database
from store.errors import InputError
from store.records import Context, Document, Noun, Phrase, Verdict
from tagging.labels import PERSON, load_labels
from tagging.workbench.orders import Order

NAME, PHRASE, NONE, UNLABELLED = "name", "phrase", "none", "unlabelled"
KINDS = (NONE, NAME, PHRASE, Verdict.NOT_NOUN, Verdict.JUNK, Verdict.UNCLEAR, UNLABELLED)
"""What a line can be other than an example of a sense."""

_WORDS = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class Line:
    context: Context
    document: Document
    kind: str = UNLABELLED
    """The id of its likeliest sense, or one of KINDS."""
    confidence: float = 0.0
    accepted: bool = False
    origin: str = ""
    phrase: Phrase | None = None

    @property
    def is_rated(self) -> bool:
        """Whether `confidence` is about `kind`. For a name or a phrase it is about a sense that does not count."""
        return self.origin == PERSON or self.kind not in KINDS or self.kind == NONE


@dataclass(frozen=True, slots=True)
class Filter:
    kinds: Sequence[str] = ()
    least: float = 0.0
    most: float = 1.0
    accepted: bool = False
    source: str = ""
    """Part of the address or the title."""
    pattern: str = ""
    """A regular expression, found anywhere in the sentence, in any letter case."""


def load_lines(db: Database, noun: Noun) -> list[Line]:
    """Every context of `noun`, labelled or not."""
    contexts = load_contexts(db, noun.word)
    labels, documents = {label.context.id: label for label in load_labels(db, noun)}, load_documents(db, contexts)
    lines = []
    for context in contexts:
        label = labels.get(context.id)
        phrase = label.phrase if label else None
        if label and label.verdict:
            kind = label.sense.id if label.sense and label.origin == PERSON else label.verdict.value
        elif context.is_name or phrase:
            kind = NAME if context.is_name else PHRASE
        else:
            kind = UNLABELLED if label is None else label.sense.id if label.sense else NONE
        judgement = (label.confidence, label.accepted, label.origin) if label else (0.0, False, "")
        lines.append(Line(context, documents[context.document], kind, *judgement, phrase))
    return lines


def choose_lines(noun: Noun, lines: Iterable[Line], wanted: Filter) -> list[Line]:
    for kind in wanted.kinds:
        if kind not in kinds_of(noun):
            raise InputError(
                f'"{noun.word}" has no sense "{kind}". Give an id from `tag senses {noun.word}`, '
                f"or one of {', '.join(KINDS)}."
            )
    try:
        pattern = re.compile(wanted.pattern, re.IGNORECASE)
    except (re.error, OverflowError, RecursionError) as error:
        raise InputError(
            f'"{wanted.pattern}" is not a regular expression: {error}. Put \\ before a sign that is meant as it stands.'
        ) from error
    source = wanted.source.casefold()
    return [
        line
        for line in lines
        if (line.kind in wanted.kinds or not wanted.kinds)
        and (wanted.least <= line.confidence <= wanted.most if line.is_rated else (wanted.least, wanted.most) == (0, 1))
        and (line.accepted or not wanted.accepted)
        and source in f"{line.document.source}\n{line.document.title}".casefold()
        and pattern.search(line.context.text)
    ]


def pick_lines(noun: Noun, lines: Sequence[Line], ids: Sequence[str], wanted: Filter) -> list[Line]:
    """The lines with these ids, and those that `wanted` finds if it has a pattern."""
    by_id = {line.context.id: line for line in lines}
    for key in ids:
        if key not in by_id:
            raise InputError(f'"{noun.word}" has no context "{key}". `tag show {noun.word} --ids` shows ids.')
    found = choose_lines(noun, lines, wanted) if wanted.pattern else []
    if wanted.pattern and not found:
        raise InputError(f'No line that could be moved matches "{wanted.pattern}". Try it with `tag show --pattern`.')
    return [by_id[key] for key in dict.fromkeys([*ids, *(line.context.id for line in found)])]


def sort_lines(noun: Noun, lines: Iterable[Line], order: Order) -> list[Line]:
    """Left and right go by the words beside the noun, the nearest first; by confidence, the most doubtful lead."""
    match order:
        case Order.LEFT:
            return sorted(lines, key=lambda line: _words(line.context.text[: line.context.start])[::-1])
        case Order.RIGHT:
            return sorted(lines, key=lambda line: _words(line.context.text[line.context.end :]))
        case Order.CONFIDENCE:
            return sorted(lines, key=lambda line: (not line.is_rated, line.confidence))
        case Order.SOURCE:
            return sorted(lines, key=lambda line: line.document.source)
        case Order.SENSE:
            places = {kind: place for place, kind in enumerate(kinds_of(noun))}
            return sorted(lines, key=lambda line: (places[line.kind], -line.confidence))


def kinds_of(noun: Noun) -> list[str]:
    return [*dict.fromkeys([*(sense.id for sense in noun.senses), *map(str, KINDS)])]


def by_kind(noun: Noun, lines: Iterable[Line]) -> dict[str, list[Line]]:
    """The lines of each kind that has any, in the order of the entry."""
    groups = defaultdict(list)
    for line in lines:
        groups[line.kind].append(line)
    return {kind: groups[kind] for kind in kinds_of(noun) if kind in groups}


def _words(text: str) -> list[str]:
    return _WORDS.findall(text.casefold())
