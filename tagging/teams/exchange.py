"""Carrying answers from one database to another, as JSON Lines. Each line has all that its answer needs."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from dictionaries.files import read_text
from store.answers import Entry, Manner, answered_documents, load_history, save_entries
from store.contexts import Sourced, load_contexts, load_documents, load_occurrences, save_sourced
from store.database import Database
from store.errors import InputError
from store.nouns import find_noun, get_noun
from store.records import Answer, Context, Document, Noun, Verdict, word_key
from store.senses import Amended, find_heirs, load_amended

T = TypeVar("T")

SAME_WORDING = 85
"""The similarity, of 100, from which two editions' definitions under one id are the same sense."""


@dataclass(frozen=True, slots=True)
class Incoming:
    place: str
    """The file and line, for messages."""
    entry: Entry
    dictionary: str
    definition: str
    unedited: str
    """The definition before any rewording or merge."""
    item: Sourced


@dataclass(frozen=True, slots=True)
class Imported:
    word: str
    new: int
    undone: int
    """Known answers that their author has taken back since."""
    known: int
    contexts: int
    """Those that this database lacked."""


def answer_records(db: Database, words: Iterable[str], annotator: str | None = None) -> Iterator[dict[str, object]]:
    """The answers on `words`, undone ones too, so that undoing travels as well."""
    for word in words:
        if not (history := load_history(db, word)):
            continue
        noun, keys = get_noun(db, word), answered_documents(db, word)
        definitions = {sense.id: sense.definition for sense in noun.senses}
        unedited = {key: state.sense.definition for key, state in load_amended(db, word).items()}
        contexts = [context for context in load_contexts(db, word) if context.id in history]
        documents = load_documents(db, contexts)
        for context in contexts:
            for entry in history[context.id]:
                answer = entry.answer
                if annotator in (None, answer.annotator) and answer.sense in (None, *definitions):
                    yield {
                        "id": entry.id,
                        "word": word,
                        "dictionary": noun.dictionary,
                        "verdict": answer.verdict,
                        "sense": answer.sense,
                        "definition": definitions.get(answer.sense or ""),
                        "unedited": unedited.get(answer.sense or ""),
                        "annotator": answer.annotator,
                        "manner": entry.manner,
                        "given_at": entry.given_at.isoformat(),
                        "undone": entry.undone,
                        "context": {k: v for k, v in asdict(context).items() if k not in ("word", "document")},
                        "document": {"key": keys[context.document], **asdict(documents[context.document])},
                    }


def read_answers(path: Path) -> Iterator[Incoming]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            place = f"{path}, line {number}"
            try:
                yield _parse(json.loads(line), place)
            except (ValueError, OverflowError, RecursionError) as error:
                cause = "it is not JSON" if isinstance(error, json.JSONDecodeError | RecursionError) else error
                raise InputError(f"{place}: {cause}. Give a file that `tag answers export` wrote.") from error


def import_answers(db: Database, incoming: Iterable[Incoming]) -> list[Imported]:
    """Add the answers, and the contexts they need, all or none. An answer that is already here adds nothing."""
    by_word = defaultdict(list)
    for one in incoming:
        by_word[one.item.context.word].append(one)
    with db.transaction():
        return [_import_word(db, word, theirs) for word, theirs in sorted(by_word.items())]


def _import_word(db: Database, word: str, theirs: Sequence[Incoming]) -> Imported:
    noun = find_noun(db, word)
    if noun is None:
        raise InputError(
            f'{theirs[0].place}: no loaded dictionary has "{word}". '
            f'Load "{theirs[0].dictionary}" with `harvest mrd` first.'
        )
    occurrences = load_occurrences(db, (one.item.context.id for one in theirs))
    lacking = []
    for one in theirs:
        context = one.item.context
        if context.id not in occurrences:
            lacking.append(one.item)
        occurrence = (word, context.text, context.start, context.end)
        if occurrences.setdefault(context.id, occurrence) != occurrence:
            raise InputError(
                f'{one.place}: the context id "{context.id}" stands for another text in {db.path}. '
                "Both databases must give a context the same id."
            )
    amended = load_amended(db, word)
    senses = [_our_sense(noun, amended, one) for one in theirs]
    entries = [replace(t.entry, answer=replace(t.entry.answer, sense=s)) for t, s in zip(theirs, senses, strict=True)]
    known = {entry.id: entry for ours in load_history(db, word).values() for entry in ours}
    save_sourced(db, lacking)
    save_entries(db, word, entries)
    ids, undone = {entry.id for entry in entries}, {entry.id for entry in entries if entry.undone}
    return Imported(
        word,
        new=len(ids - undone - known.keys()),
        undone=sum(key in known and not known[key].undone for key in undone),
        known=len((ids - undone) & known.keys()),
        contexts=len(lacking),
    )


def _our_sense(noun: Noun, amended: Mapping[str, Amended], one: Incoming) -> str | None:
    """An id alone proves nothing: two dictionaries may both have a sense "1"."""
    key = one.entry.answer.sense
    if key is None:
        return None
    wording = default_process(one.definition)
    ours = {sense.id: default_process(sense.definition) for sense in noun.senses}
    same = [our for our, definition in ours.items() if wording and definition == wording]
    if len(same) == 1:
        return same[0]
    if key in ours and fuzz.ratio(ours[key], wording) >= SAME_WORDING:
        return key
    if one.unedited and key in amended and amended[key].sense.definition == one.unedited:
        if key in find_heirs(amended):
            return key
        if amended[key].edited:
            raise InputError(f"{one.place}: {key} is hidden. `tag edit restore {noun.word} {key}` brings it back.")
    raise InputError(
        f'{one.place}: "{noun.word}" in "{noun.dictionary}" has no sense like {key}, "{one.definition[:60]}". '
        f'Load the same "{one.dictionary}" that the answers were given under, and choose it with `harvest use`; '
        "or, if the sense was added there, add it here in the same words."
    )


def _parse(record: object, place: str) -> Incoming:
    line, source = _field(record, "context", dict), _field(record, "document", dict)
    context = Context(
        _field(line, "id", str),
        word_key(_field(record, "word", str)),
        _field(line, "text", str),
        _field(line, "start", int),
        _field(line, "end", int),
        _field(line, "before", str),
        _field(line, "after", str),
        is_name=_field(line, "is_name", bool),
        targeted=_field(line, "targeted", bool),
    )
    if not 0 <= context.start < context.end <= len(context.text):
        raise ValueError("start and end mark no part of the text")
    verdict = Verdict(_field(record, "verdict", str))
    sense = _field(record, "sense", str) if verdict is Verdict.SENSE else None
    entry = Entry(
        _field(record, "id", str),
        Answer(context.id, verdict, sense, _field(record, "annotator", str)),
        Manner(_field(record, "manner", str)),
        datetime.fromisoformat(_field(record, "given_at", str)).astimezone(UTC),
        _field(record, "undone", bool),
    )
    document = Document(*(_field(source, field.name, str) for field in fields(Document)))
    definition, unedited = (_field(record, name, str) if sense else "" for name in ("definition", "unedited"))
    item = Sourced(_field(source, "key", str), document, context)
    return Incoming(place, entry, _field(record, "dictionary", str), definition, unedited, item)


def _field(record: Any, name: str, kind: type[T]) -> T:
    value = record.get(name) if isinstance(record, Mapping) else None
    if not isinstance(value, kind):
        raise ValueError(f'"{name}" is missing or of the wrong type')
    if isinstance(value, str):
        value.encode()  # JSON can spell half a surrogate pair, which is no text
    return value
