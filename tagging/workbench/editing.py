"""A person's changes to an entry, each of which can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from store.answers import Entry, Manner, add_answers, load_answers
from store.database import Database
from store.dictionaries import first_language
from store.edits import OWN, Draft, open_edit, start_entry
from store.errors import InputError
from store.nouns import find_noun, get_noun
from store.predictions import load_run
from store.records import Answer, Noun, Sense, Verdict, word_key
from store.senses import Amended, load_amended
from tagging.exports.credit import credit_line
from tagging.settings import last_settings
from tagging.workbench.offers import list_offers

LONGEST_DEFINITION = 5000


def new_entry(db: Database, lemma: str, annotator: str, language: str | None = None, plural: str = "") -> Noun:
    """Start a word that no dictionary has. One undefined sense holds its lines until it gets a real one."""
    word = word_key(lemma)
    if not any(map(str.isalpha, word)) or not word.isprintable():
        raise InputError(f'"{lemma}" is not a word.')
    with db.transaction():
        if known := find_noun(db, word):
            raise InputError(f'{known.dictionary} already has "{word}". Give it a sense with `tag edit add`.')
        senses, plurals = (Sense(_blank_id(word)),), (plural.strip(),) if plural.strip() else ()
        language = language or first_language(db) or "en"
        start_entry(db, Noun(" ".join(lemma.split()), senses, plurals, language=language), annotator)
    return get_noun(db, word)


def is_blank(noun: Noun) -> bool:
    """Whether the entry is as `new_entry` started it."""
    return noun.senses == (Sense(_blank_id(noun.word)),)


def give_lines(db: Database, word: str, answers: Sequence[Answer]) -> list[Entry]:
    """Record answers that were given to several lines at once. They overrule any that those lines have."""
    with db.transaction():
        known = load_answers(db, word)
        rulings = add_answers(db, word, [answer for answer in answers if answer.context in known], Manner.RULING)
        return rulings + add_answers(db, word, [a for a in answers if a.context not in known], Manner.GROUP)


def relabel(db: Database, word: str) -> None:
    """After edits, label `word` as it was last labelled, if it ever was."""
    if load_run(db, word):
        from tagging.run import tag_words  # slow to import, and an entry can be edited before it has contexts

        tag_words(db, [word], last_settings(db, word))


@dataclass(frozen=True)
class Editor:
    """Each method makes one edit. `lines` are ids of contexts that the person gives to the sense in the same step."""

    db: Database
    word: str
    annotator: str

    def add(self, sense: Sense, lines: Sequence[str] = ()) -> Sense:
        with open_edit(self.db, self.word, self.annotator) as draft:
            added = self._add(draft, sense, lines)
            source = f" from {credit_line(sense)}" if sense.source else ""
            draft.summary = f"Added {added.id}{source}: {added.definition}"
        return added

    def copy(self, key: str, dictionary: str = "", lines: Sequence[str] = ()) -> Sense:
        """Add the sense that another loaded dictionary has under `key`, or the article with that title."""
        offers = [offer for offer in list_offers(self.db, self.word) if offer.sense.id == key]
        found = [offer for offer in offers if offer.source == dictionary]
        found = found or [offer for offer in offers if offer.source.lower().startswith(dictionary.lower())]
        if len(found) > 1:
            raise InputError(f'{" and ".join(o.source for o in found)} each have "{key}". Choose one with --from.')
        if not found:
            raise InputError(
                f'"{self.word}" has no sense "{key}" in {dictionary or "another loaded dictionary"}. '
                f"`tag edit copy {self.word}` lists those there are."
            )
        return self.add(found[0].sense, lines)

    def split(self, key: str, definition: str, lines: Sequence[str] = (), remainder: str | None = None) -> Sense:
        """Make part of a sense a sense of its own. The rest keeps the id and the other answers."""
        with open_edit(self.db, self.word, self.annotator) as draft:
            parent = self._listed(key)
            added = self._add(draft, Sense("", definition, homograph=parent.sense.homograph), lines, key)
            if remainder is not None:
                draft.amend(replace(parent, wording=tidy_wording(remainder)))
            draft.summary = f"Split {added.id} from {key}: {added.definition}"
        return added

    def reword(self, key: str, definition: str) -> None:
        with open_edit(self.db, self.word, self.annotator) as draft:
            draft.amend(replace(self._listed(key), wording=tidy_wording(definition)))
            draft.summary = f"Reworded {key}: {tidy_wording(definition)}"

    def merge(self, keys: Sequence[str], definition: str | None = None) -> None:
        """Merge the senses into the first of them."""
        with open_edit(self.db, self.word, self.annotator) as draft:
            target, *others = map(self._listed, dict.fromkeys(keys))
            if not others:
                raise InputError("A merge takes two different senses or more.")
            draft.amend(target if definition is None else replace(target, wording=tidy_wording(definition)))
            for other in others:
                draft.amend(replace(other, merged_into=keys[0]))
            draft.summary = f"Merged {', '.join(other.sense.id for other in others)} into {keys[0]}"

    def hide(self, keys: Sequence[str]) -> None:
        with open_edit(self.db, self.word, self.annotator) as draft:
            for key in dict.fromkeys(keys):
                draft.amend(replace(self._listed(key), hidden=True))
            if not get_noun(self.db, self.word).senses:
                raise InputError(f'That would leave "{self.word}" no sense. Add one first with `tag edit add`.')
            draft.summary = f"Hid {', '.join(dict.fromkeys(keys))}"

    def restore(self, key: str) -> None:
        """List a hidden or merged sense again; or give a listed one its first wording back."""
        with open_edit(self.db, self.word, self.annotator) as draft:
            state = load_amended(self.db, self.word).get(key)
            if state is None or not state.edited or (state.listed and state.wording is None):
                raise InputError(
                    f'"{self.word}" has no hidden, merged or reworded sense "{key}". '
                    f"`tag edit history {self.word}` lists the edits."
                )
            draft.amend(Amended(state.sense, listed=True, wording=None if state.listed else state.wording))
            draft.summary = f"Restored {key}"

    def _add(self, draft: Draft, sense: Sense, lines: Sequence[str], parent: str | None = None) -> Sense:
        noun, definition = get_noun(self.db, self.word), tidy_wording(sense.definition)
        for twin in noun.senses:
            if twin.definition.casefold() == definition.casefold():
                raise InputError(f'"{self.word}" already has that definition, as {twin.id}.')
        if is_blank(noun):
            draft.amend(Amended(noun.senses[0], listed=False, hidden=True))
        # Another dictionary's counts are on another scale, and would outweigh the priors of all the other senses.
        added = draft.add(replace(sense, definition=definition, count=None), parent)
        answers = [Answer(line, Verdict.SENSE, added.id, self.annotator) for line in lines]
        draft.include(give_lines(self.db, self.word, answers))
        return added

    def _listed(self, key: str) -> Amended:
        state = load_amended(self.db, self.word).get(key)
        if state and state.listed:
            return state
        if state and state.edited:
            fate = f"merged into {state.merged_into}" if state.merged_into else "hidden"
            raise InputError(f"{key} is {fate}. `tag edit restore {self.word} {key}` brings it back.")
        raise InputError(f'"{self.word}" has no sense "{key}". `tag senses {self.word}` lists the ids.')


def _blank_id(word: str) -> str:
    return f"{word.replace(' ', '_')}.{OWN}0"


def tidy_wording(definition: str) -> str:
    text = " ".join(definition.encode(errors="replace").decode().split())
    if not 0 < len(text) <= LONGEST_DEFINITION:
        raise InputError(
            f"A definition, label or example takes 1 to {LONGEST_DEFINITION:,} characters, and this has {len(text):,}."
        )
    return text
