"""Labelling the ambiguous nouns of a text that is not stored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial

from harvest.occurrences import NounFinder, Occurrence
from harvest.terminal import progress
from store.answers import load_answers
from store.contexts import load_contexts
from store.database import Database
from store.errors import MissingStageError
from store.nouns import get_noun, list_nouns
from store.records import Context, Noun
from tagging.labels import Label, join_label
from tagging.method import Method, answer_columns
from tagging.run import open_method, to_predictions
from tagging.settings import last_settings


def tag_text(db: Database, text: str, words: Sequence[str] = ()) -> list[tuple[Occurrence, Label]]:
    """Each use of `words`, or of any noun with two senses or more, in the order of the text."""
    nouns = [get_noun(db, word) for word in words] or [*list_nouns(db, ambiguous=True)]
    if not nouns:
        raise MissingStageError(f"{db.path} has no noun with two senses. Load a dictionary with `harvest mrd`.")
    by_word = defaultdict(list)
    for found in outermost(NounFinder(nouns).find(text)):
        by_word[found.context.word].append(found)
    method_for = cache(partial(open_method, db))
    tagged: list[tuple[Occurrence, Label]] = []
    for word, occurrences in progress(by_word.items(), "Tagging", len(by_word)):
        noun, settings = get_noun(db, word), last_settings(db, word)
        contexts = [found.context for found in occurrences]
        labels = _label(db, noun, contexts, method_for(settings, noun.language), settings.threshold)
        tagged += zip(occurrences, labels, strict=True)
    return sorted(tagged, key=lambda pair: pair[0].start)


def outermost(occurrences: Sequence[Occurrence]) -> Iterator[Occurrence]:
    """Of "sea bass" and the "bass" within it, only the first."""
    end = 0
    for found in sorted(occurrences, key=lambda found: (found.start, -found.end, -len(found.context.word))):
        if found.end > end:
            end = found.end
            yield found


def _label(db: Database, noun: Noun, contexts: Sequence[Context], method: Method, threshold: float) -> Iterator[Label]:
    """What the word's stored contexts and answers teach is used where there are any."""
    stored, answers = load_contexts(db, noun.word), load_answers(db, noun.word)
    pool = stored or contexts
    beliefs = method.study(noun, pool).believe(answer_columns(noun, pool, answers), contexts if stored else None)
    senses = {sense.id: sense for sense in noun.senses}
    predictions = to_predictions(noun, contexts, beliefs, method.name, threshold)
    for context, prediction in zip(contexts, predictions, strict=True):
        label = join_label(context, senses, answers.get(context.id), prediction)
        assert label  # it has a prediction
        yield label
