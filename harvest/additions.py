"""Storing the translations and labelled examples that come with a lexicon."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from dictionaries.reading import Additions, Example, Part
from harvest.formats.senseval import document_key
from harvest.located import Located, save_located
from store.contexts import Sourced
from store.database import Database
from store.nouns import get_noun
from store.picks import load_picks, save_picks
from store.predictions import load_predictions, save_predictions
from store.records import Noun, Prediction
from store.translations import Translation, save_translations

THESIS_LANGUAGE = "fr"
"""That of a `<trans>` with no `lang`, as in the thesis."""


@dataclass(slots=True)
class Added:
    examples: int = 0
    translations: int = 0
    assumed: int = 0
    """Translations taken to be in THESIS_LANGUAGE."""
    held_back: dict[str, str] = field(default_factory=dict)
    """Words that are tagged against other senses, each with the dictionary that has the file's."""

    def notices(self) -> list[str]:
        lines = []
        if self.examples or self.translations:
            lines.append(f"Labelled examples: {self.examples:,}; translations: {self.translations:,}.")
        if self.assumed:
            lines.append(
                "Translations that name no language were taken as French, as in the thesis. --to names another."
            )
        for dictionary in dict.fromkeys(self.held_back.values()):
            words = [word for word, name in self.held_back.items() if name == dictionary]
            listed = ", ".join(words[:5]) + ", …" * (len(words) > 5)
            lines.append(
                f"Examples and translations were left out for words that are tagged against other senses: {listed}. "
                f"Run `harvest use {dictionary}` and load the file again."
            )
        return lines


def save_additions(db: Database, parts: Iterable[Part], language: str | None = None) -> Added:
    """Store what saved `parts` add to their senses. `language` is that of translations that name none."""
    added = Added()
    with db.transaction():
        for part in parts:
            by_word = defaultdict(list)
            for one in part.additions:
                if one.examples or one.translations:
                    by_word[one.word].append(one)
            for noun in part.nouns if by_word else ():
                additions = by_word[noun.word]
                if additions and not _is_in_use(db, noun):
                    added.held_back[noun.word] = part.dictionary
                elif additions:
                    _save_examples(db, noun.word, additions, part.dictionary)
                    for one in additions:
                        _save_translations(db, one, part.dictionary, language or THESIS_LANGUAGE)
                        added.examples += len(one.examples)
                        added.translations += len(one.translations)
                        added.assumed += sum(not (code or language) for code, _ in one.translations)
    return added


def _is_in_use(db: Database, noun: Noun) -> bool:
    """Whether the word is tagged against these senses, be it under another dictionary's name."""
    in_use = {(sense.id, " ".join(sense.definition.split())) for sense in get_noun(db, noun.word).senses}
    return all((sense.id, sense.definition) in in_use for sense in noun.senses)


def _save_translations(db: Database, additions: Additions, origin: str, unnamed: str) -> None:
    by_language: defaultdict[str, list[Translation]] = defaultdict(list)
    for code, translation in additions.translations:
        by_language[code or unnamed].append(translation)
    for code, translations in by_language.items():
        save_translations(db, additions.word, code, origin, {additions.sense: translations})


def _save_examples(db: Database, word: str, additions: Sequence[Additions], name: str) -> None:
    """A person's label becomes an answer and a method's a prediction. Labels and picks already here stay."""
    examples = [(one.sense, example) for one in additions for example in one.examples]
    save_located(db, [_located(sense, example, name) for sense, example in examples])
    predictions, picks = load_predictions(db, word), load_picks(db, word)
    new = {
        e.context.id: Prediction(e.context.id, sense, e.confidence, e.accepted, e.origin)
        for sense, e in examples
        if not e.is_answer and e.context.id not in predictions
    }
    if new:
        save_predictions(db, word, (predictions | new).values())
    for _, example in examples:
        if example.pick and example.context.id not in picks:
            save_picks(db, [example.context.id], example.pick)


def _located(sense: str, example: Example, name: str) -> Located:
    document = example.document
    key = document_key(document, example.context.id)
    place = f"{name}, line {example.line}"
    return Located(place, Sourced(key, document, example.context), sense if example.is_answer else None)
