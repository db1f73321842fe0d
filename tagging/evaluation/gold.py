"""Reading a file of right answers, which is measured against and never stored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from harvest.formats.keys import Key, keys_beside
from harvest.formats.senseval import Instance
from harvest.located import Located
from harvest.sources import Corpus
from store.database import Database
from store.errors import InputError, UnknownWordError
from store.nouns import get_noun
from store.records import Noun

# Ours, and Senseval's "unassignable" and "proper noun".
NO_SENSE = ("none", "U", "P")


def read_gold(db: Database, paths: Sequence[Path]) -> dict[str, list[Located]]:
    """The labelled records of each word. In them, a `sense` of None means that no listed sense fits."""
    nouns: dict[str, Noun] = {}
    gold: defaultdict[str, dict[str, Located]] = defaultdict(dict)
    for record in _records(paths):
        context = record.item.context
        if record.sense is None:
            continue
        try:
            noun = nouns[context.word] = nouns.get(context.word) or get_noun(db, context.word)
        except UnknownWordError as error:
            raise UnknownWordError(f"{record.place}: {error}") from error
        if all(sense.id != record.sense for sense in noun.senses):
            if record.sense not in NO_SENSE:
                raise InputError(
                    f'{record.place}: "{noun.word}" has no sense "{record.sense}". '
                    f'`tag senses {noun.word}` lists the ids; write "none" where none of them fits.'
                )
            record = replace(record, sense=None)
        earlier = gold[noun.word].setdefault(context.id, record)
        if (earlier.sense, earlier.item.context) != (record.sense, context):
            raise InputError(f'{record.place}: the id "{context.id}" is taken by {earlier.place}. Give it its own.')
    if not gold:
        raise InputError(f'{paths[0]} has no labelled record. Give each a "sense", or add the Senseval key as --gold.')
    return {word: [*records.values()] for word, records in sorted(gold.items())}


def _records(paths: Sequence[Path]) -> Iterator[Located]:
    instances, keys = [], []
    for item in Corpus(paths):
        match item:
            case Located():
                yield item
            case Instance():
                instances.append(item)
            case Key():
                keys.append(item)
            case _:
                raise InputError(
                    f"{item.document.source} is running text. A gold file is Senseval XML with its key, "
                    "or JSONL with id, word, text, start, end and sense."
                )
    answers = {key: senses for found in keys or keys_beside(paths) for key, senses in found.answers.items()}
    for instance in instances:
        senses = answers.get(instance.record.item.context.id, instance.answers)
        if len(set(senses)) == 1:
            yield replace(instance.record, sense=senses[0] or None)
