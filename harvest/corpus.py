"""Harvesting from files: documents are scanned and sampled, and located occurrences are stored as given."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harvest.formats.keys import Key, keys_beside
from harvest.formats.senseval import Instance, label_instances
from harvest.limits import DEFAULT_LIMITS, Limits
from harvest.located import Located, save_located
from harvest.sampling import Sampler, Text
from harvest.selection import Yield, choose_sample
from harvest.sources import FORMATS, STDIN, Corpus
from harvest.terminal import notice, progress
from store.database import Database
from store.errors import InputError
from store.nouns import get_noun

_NOTICE_EVERY = 50_000


@dataclass(frozen=True, slots=True)
class CorpusHarvest:
    documents: int
    words: list[Yield]
    located: int
    located_new: int
    labelled: int
    skipped: Counter[str]
    """Files that no reader takes, by suffix; and pages past a limit."""


def harvest_corpus(
    db: Database,
    paths: Sequence[Path],
    words: Sequence[str] = (),
    limits: Limits = DEFAULT_LIMITS,
    licence: str = "",
    column: str = "",
) -> CorpusHarvest:
    """Store a sample of the contexts of `words` in `paths`, and every located occurrence; all of that or nothing."""
    sampler = Sampler([get_noun(db, word) for word in words], limits)
    for path in paths:
        if path != STDIN:
            path.stat()  # a misspelt last path should not have to wait for the others to be read
    corpus = Corpus(paths, licence, column, sampler.finder.may_match)
    documents = 0
    located: list[Located] = []
    instances: list[Instance] = []
    keys: list[Key] = []
    for origin, item in progress(corpus.with_origins(), "Reading"):
        match item:
            case Text() if not words:
                raise InputError(
                    f"{item.document.source} is running text: name the nouns to look for, as in --word bat. "
                    "A located record needs id, word, text, start and end."
                )
            case Text():
                documents += 1
                sampler.add(item, origin)
                if not documents % _NOTICE_EVERY:
                    notice(f"{documents:,} documents so far.")
            case Located():
                located.append(_coming_from(item, origin))
            case Instance():
                instances.append(replace(item, record=_coming_from(item.record, origin)))
            case Key():
                keys.append(item)
    if not (documents or located or instances):
        passed = f" Skipped: {describe_skipped(corpus.skipped)}." if corpus.skipped else ""
        raise InputError(f"{paths[0]} holds no text and no instance of a noun.{passed} Give {FORMATS}.")

    coming = defaultdict(list)
    for record in (*located, *(instance.record for instance in instances)):
        coming[record.item.context.word].append(record.item.context)
    choices = [
        choose_sample(db, word, sample, limits.per_word, coming[word])
        for word, sample in (progress(sampler.samples.items(), "Choosing contexts") if documents else ())
    ]
    with db.transaction():
        if instances:
            located += label_instances(db, instances, keys or keys_beside(paths))
        new = save_located(db, located).total()
        yields = [save() for save in choices]
    labelled = sum(record.sense is not None for record in located)
    return CorpusHarvest(documents, yields, len(located), new, labelled, corpus.skipped)


def describe_skipped(skipped: Counter[str]) -> str:
    return ", ".join(f"{kind} ({count:,})" for kind, count in skipped.most_common())


def _coming_from(record: Located, origin: str) -> Located:
    return replace(record, item=replace(record.item, origin=origin))
