"""The lexicon as every export sees it: for each word its senses, with their translations and best examples."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from store.answers import count_unlabelled
from store.contexts import count_contexts, load_documents
from store.database import Database
from store.errors import MissingStageError
from store.licences import list_licences
from store.nouns import get_noun
from store.picks import Pick, load_picks
from store.records import Document, Noun, Sense
from store.translations import Translation, translated_languages
from tagging.examples import best_first, common_words
from tagging.exports.credit import matching_licences
from tagging.labels import PERSON, Label, load_labels
from tagging.plurals import usual_plural
from tagging.words import harvested_words

if TYPE_CHECKING:
    from tagging.translation.glossary import Translator


@dataclass(frozen=True, slots=True)
class Selection:
    """What goes into an export."""

    words: Sequence[str] = ()
    """Every word that has contexts, if empty."""
    everything: bool = False
    """Also labels that are not accepted, and rejected examples."""
    reviewed: bool = False
    """Only labels that a person gave."""
    examples: int | None = None
    """The most for each sense."""
    language: str | None = None
    """Of the translations."""
    licences: Sequence[str] = ()
    """Only examples under one of these, if there are any."""


@dataclass(frozen=True, slots=True)
class Meaning:
    sense: Sense | None
    """None gathers the contexts that no listed sense fits."""
    translations: Sequence[Translation]
    examples: Sequence[Label]
    """Best first."""


@dataclass(frozen=True, slots=True)
class Headword:
    noun: Noun
    plural: str
    meanings: Sequence[Meaning]
    """In the dictionary's order, and last the one without a sense."""
    documents: Mapping[int, Document]
    picks: Mapping[str, Pick]
    language: str | None
    """Of the translations, if any were asked for."""
    chosen: Mapping[str, str] = field(default_factory=dict)
    """Each example's own translation, by context id."""


def read_lexicon(db: Database, selection: Selection, notify: Callable[[str], None]) -> Iterator[Headword]:
    """The selected words, one at a time. A missing stage is an error before the first of them."""
    counts = count_contexts(db)
    nouns = [get_noun(db, word) for word in harvested_words(db, selection.words)]
    check_language(db, selection.language)
    licences = matching_licences(selection.licences, list_licences(db)) if selection.licences else None
    waiting = {noun.word: count for noun in nouns if (count := count_unlabelled(db, noun.word))}
    if waiting:
        remedy = f"Run `tag run {' '.join(waiting)}`" if len(waiting) <= 3 else "Run `tag run`"
        if all(waiting.get(noun.word) == counts[noun.word] for noun in nouns):
            raise MissingStageError(f"No context has a label yet. {remedy} first.")
        notify(f"Left out for want of a label: {sum(waiting.values()):,} of the contexts. {remedy} to label them.")
    translator = None
    if selection.language:
        from tagging.translation.glossary import Translator  # brings the encoder, which no other export needs

        translator = Translator(db, selection.language)
    return (_read_headword(db, noun, selection, licences, translator) for noun in nouns)


def check_language(db: Database, language: str | None) -> None:
    if language and language not in (languages := translated_languages(db)):
        remedy = (
            f"It has {', '.join(languages)}."
            if languages
            else "Load a bilingual dictionary with `harvest translations`."
        )
        raise MissingStageError(f'{db.path} has no translations into "{language}". {remedy}')


def _read_headword(
    db: Database, noun: Noun, selection: Selection, licences: set[str] | None, translator: "Translator | None"
) -> Headword:
    labels, picks = load_labels(db, noun), load_picks(db, noun.word)
    contexts = [label.context for label in labels]
    common = common_words(contexts)
    documents = load_documents(db, contexts)
    if licences is not None:
        labels = [label for label in labels if documents[label.context.document].licence in licences]
    by_sense = defaultdict(list)
    for label in labels:
        fit = label.accepted and picks.get(label.context.id) is not Pick.REJECTED
        if (fit or selection.everything) and (label.origin == PERSON or not selection.reviewed):
            by_sense[label.sense and label.sense.id].append(label)
    glossary = translator.glossary(noun) if translator else None
    meanings = [
        Meaning(
            sense,
            glossary.alignments[sense.id].translations if glossary and sense else (),
            best_first(by_sense[sense and sense.id], picks, common)[: selection.examples],
        )
        for sense in (*noun.senses, None)
    ]
    shown = [label for meaning in meanings for label in meaning.examples]
    translated = zip(shown, glossary.translate(shown), strict=True) if glossary else ()
    chosen = {label.context.id: translation.lemma for label, translation in translated if translation}
    return Headword(noun, usual_plural(noun, contexts), meanings, documents, picks, selection.language, chosen)
