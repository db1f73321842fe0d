"""Occurrences that the user has already located. They are stored as given, never filtered."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from store.answers import add_answers, load_history
from store.contexts import Sourced, load_occurrences, save_sourced
from store.database import Database
from store.errors import InputError, UnknownWordError
from store.nouns import get_noun
from store.records import Answer, Context, Document, Noun, Verdict, word_key
from store.senses import find_heirs, load_amended

FIELDS = ("id", "word", "text", "start", "end")


@dataclass(frozen=True, slots=True)
class Located:
    place: str
    """The file and line, for messages."""
    item: Sourced
    sense: str | None = None


def parse_located(record: Mapping[str, Any], document: Document, place: str) -> Located:
    """Check one JSONL record with `id`, `word`, `text`, `start` and `end`."""
    if missing := [name for name in FIELDS if record.get(name) in (None, "")]:
        raise InputError(f'{place}: "{missing[0]}" is missing. A located record needs {", ".join(FIELDS)}.')
    key, word, text, name, sense, before, after = (
        _string(record, field, place) for field in ("id", "word", "text", "document", "sense", "before", "after")
    )
    start, end = _offset(record["start"]), _offset(record["end"])
    if not 0 <= start < end <= len(text):
        raise InputError(
            f"{place}: start {record['start']!r} and end {record['end']!r} mark no part of the text. "
            f"They count characters from 0, and the text has {len(text)}."
        )
    context = Context(key, word_key(word), text, start, end, before, after)
    return Located(place, Sourced(f"named:{name}" if name else f"record:{key}", document, context), sense or None)


def save_located(db: Database, records: Iterable[Located]) -> Counter[str]:
    """Store the records and their labels, all or none. Returns how many were new, by word."""
    records = [*records]
    nouns: dict[str, Noun] = {}
    heirs_of = cache(lambda word: find_heirs(load_amended(db, word)))
    labels: defaultdict[str, dict[str, str]] = defaultdict(dict)
    new = []
    with db.transaction():
        known = load_occurrences(db, (record.item.context.id for record in records))
        for record in records:
            item, context = record.item, record.item.context
            if context.word not in nouns:
                nouns[context.word] = _noun(db, record)
            noun = nouns[context.word]
            if noun.word != context.word:  # a variant spelling
                context = replace(context, word=noun.word)
                item = replace(item, context=context)
            occurrence = (context.word, context.text, context.start, context.end)
            if context.id not in known:
                known[context.id] = occurrence
                new.append(item)
            elif known[context.id] != occurrence:
                raise InputError(
                    f'{record.place}: the id "{context.id}" already stands for another text, word or position. '
                    "Give this record an id of its own."
                )
            if record.sense is not None:
                if record.sense not in heirs_of(noun.word):
                    raise _unlisted(db, noun.word, record)
                labels[context.word][context.id] = record.sense
        save_sourced(db, new)
        for word, senses in labels.items():
            # Loading a file again must not overrule a correction made since.
            given = {(c, entry.answer.sense) for c, entries in load_history(db, word).items() for entry in entries}
            heirs = heirs_of(word)
            add_answers(
                db, word, [Answer(c, Verdict.SENSE, s) for c, s in senses.items() if (c, heirs[s]) not in given]
            )
    return Counter(item.context.word for item in new)


def _string(record: Mapping[str, Any], field: str, place: str) -> str:
    value = record.get(field)
    if value is not None and type(value) not in (str, int):
        raise InputError(f'{place}: "{field}" must be a string.')
    return "" if value is None else str(value)


def _offset(value: object) -> int:
    """A whole number, also as 8.0 or "8", which data frames write; else -1."""
    digits = str(value).removesuffix(".0")
    return int(digits) if digits.isdecimal() and len(digits) < 12 else -1


def _noun(db: Database, record: Located) -> Noun:
    try:
        return get_noun(db, record.item.context.word)
    except UnknownWordError as error:
        raise UnknownWordError(f"{record.place}: {error}") from error


def _unlisted(db: Database, word: str, record: Located) -> InputError:
    state = load_amended(db, word).get(record.sense or "")
    if state and state.edited:
        return InputError(
            f'{record.place}: the sense "{record.sense}" is hidden. '
            f"`tag edit restore {word} {record.sense}` brings it back."
        )
    return InputError(f'{record.place}: "{word}" has no sense "{record.sense}". `tag senses {word}` lists the ids.')
