"""Running whichever stages a lexicon still needs: dictionary, contexts, labels."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dictionaries.loading import read_dictionaries, save_dictionaries, saving
from dictionaries.reading import Skipped
from harvest.additions import save_additions
from harvest.corpus import harvest_corpus
from harvest.gutenberg import MIRROR, cached_webster
from harvest.limits import DEFAULT_LIMITS, Limits
from harvest.terminal import notice, progress
from store.contexts import count_contexts
from store.database import Database
from store.errors import MissingStageError
from store.nouns import get_noun
from store.status import read_status
from tagging.lexicon import check_language
from tagging.run import Outcome, tag_each
from tagging.settings import MethodName, Settings, last_settings
from tagging.words import harvested_words


@dataclass(frozen=True, slots=True)
class Sources:
    dictionaries: Sequence[Path] = ()
    """If there are none, and none is loaded, Webster comes from `mirror`."""
    corpus: Sequence[Path] = ()
    """If there is none, words without contexts are searched for at `endpoint`."""
    licence: str = ""
    """Of those documents of the corpus that state none."""
    limits: Limits = DEFAULT_LIMITS
    endpoint: str | None = None
    contact: str | None = None
    mirror: str = MIRROR


def gather(db: Database, words: Sequence[str], sources: Sources, language: str | None = None) -> list[str]:
    """See that `words` have senses and contexts. Returns those that do; without `words`, all that do."""
    paths = sources.dictionaries
    if words and not paths and not read_status(db).dictionaries:
        paths = [cached_webster(sources.mirror)]
    parts = read_dictionaries(progress(paths, "Reading the dictionary"), Skipped()) if paths else []
    with saving(db, parts):  # a mistake in the arguments stops the build before anything is kept or fetched
        save_dictionaries(db, parts)
        added = save_additions(db, parts)
        words = [*dict.fromkeys(get_noun(db, word).word for word in words)]
        check_language(db, language)
    for name in dict.fromkeys(part.dictionary for part in parts):
        notice(f"Loaded the dictionary {name}.")
    for line in added.notices():
        notice(line)
    for word in words if parts else ():
        if (used := get_noun(db, word).dictionary) not in {part.dictionary for part in parts}:
            notice(f'"{word}" keeps the senses of {used}. `harvest use` switches dictionaries.')

    counts = count_contexts(db)
    if sources.corpus:
        for result in harvest_corpus(db, sources.corpus, words, sources.limits, sources.licence).words:
            notice(str(result))
    elif lacking := [word for word in words if word not in counts]:
        from harvest.web.wiki import harvest_web  # only a build that goes to the web pays for importing its client

        for harvest in harvest_web(db, lacking, sources.endpoint, sources.limits, contact=sources.contact):
            notice(str(harvest))

    counts = count_contexts(db)
    found = [word for word in words if word in counts]
    if words and not found:
        raise MissingStageError(f"No context was found for {', '.join(words)}. Try another --corpus or --endpoint.")
    return harvested_words(db, found)


def label(db: Database, words: Sequence[str], method: MethodName | None = None) -> list[Outcome]:
    """Bring the labels of `words` up to date, each with the settings of its last run but for `method`."""
    batches: defaultdict[Settings, list[str]] = defaultdict(list)
    for word in words:
        settings = last_settings(db, word)
        batches[replace(settings, method=method or settings.method)].append(word)
    outcomes = (outcome for settings, batch in batches.items() for outcome in tag_each(db, batch, settings))
    return [*progress(outcomes, "Tagging", len(words))]
