"""What each key does in a review, and what is on the reviewer's desk between two keys."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from harvest.terminal import counted
from store.errors import InputError
from store.picks import Pick
from store.records import Sense, Verdict
from tagging.listing import VERDICT_NAMES, describe
from tagging.review.groups import Group
from tagging.review.session import Round, Session

VERDICT_KEYS = {"0": Verdict.NONE, "n": Verdict.NAME, "v": Verdict.NOT_NOUN, "j": Verdict.JUNK, "c": Verdict.UNCLEAR}
PICK_KEYS = {"p": Pick.PINNED, "r": Pick.REJECTED}
FIND_SENSE, FIND_GROUP, NEW_SENSE = "/", "w", "a"


@dataclass
class Sheet:
    """How the present question is laid out. The next question starts a clean one."""

    offers: list[Group] = field(default_factory=list)
    group: Group | None = None
    scroll: int = 0
    """The first of the group's lines on show."""
    wide: bool = False
    """Show the neighbouring sentences."""
    search: str = ""
    page: int = 0
    cursor: int | None = None
    """The choice that Enter takes, counted in `Desk.senses`; one past them is "none of these"."""


class Desk:
    def __init__(self, session: Session, page_size: int) -> None:
        self.session = session
        self.page_size = page_size
        self.lines_shown = 1
        """How many lines of a group the view had room for."""
        self.message = ""
        self.closed = False
        self._turn_over()

    @property
    def chances(self) -> Mapping[str | None, float]:
        """Of the line or the group on show."""
        subject = self.sheet.group or self.session.question
        return subject.chances if subject else {}

    @property
    def senses(self) -> list[Sense]:
        """The senses, likeliest first, less those that a search hides."""
        senses = self.session.ranked(self.chances)
        words = self.sheet.search.casefold().split()
        return [sense for sense in senses if all(word in describe(sense).casefold() for word in words)]

    @property
    def pages(self) -> int:
        return max(1, -(-len(self.senses) // self.page_size))

    @property
    def shown(self) -> list[Sense]:
        return self.senses[self.sheet.page * self.page_size :][: self.page_size]

    @property
    def has_groups(self) -> bool:
        return self.session.round is Round.TEACHING

    def press(self, key: str) -> bool:
        """Do what `key` stands for. False if it stands for nothing now."""
        action = self._actions().get(key)
        if action:
            self.message = ""
            action()
        return action is not None

    def resize(self, page_size: int) -> None:
        if page_size != self.page_size:
            self.page_size = page_size
            self.sheet.page = (self.sheet.cursor or 0) % max(1, len(self.senses)) // page_size

    def choose(self, sense: Sense) -> None:
        self._answer(Verdict.SENSE, sense)

    def add_sense(self, definition: str) -> bool:
        try:
            self.session.answer_new(definition, self.sheet.group)
        except InputError as error:
            self.message = str(error)
            return False
        self.message = f"Saved as a new sense: {definition}"
        self._turn_over()
        return True

    def find_sense(self, words: str) -> None:
        self.sheet.search, self.sheet.page = words, 0
        self.sheet.cursor = 0 if self.senses and words else None if words else self._suggestion()

    def find_group(self, word: str) -> bool:
        group = self.session.group_with(word)
        self.message = "" if group.lines else f"No unanswered line has “{word}” near the noun."
        self._show(group if group.lines else None)
        return bool(group.lines)

    def _actions(self) -> dict[str, Callable[[], None]]:
        actions: dict[str, Callable[[], None]] = {"q": self._quit, "u": self._undo}
        if self.session.question is None:
            return actions | {"enter": self._quit}
        actions |= {str(number): partial(self.choose, sense) for number, sense in enumerate(self.shown, 1)}
        actions |= {key: partial(self._answer, verdict) for key, verdict in VERDICT_KEYS.items()}
        actions |= {"up": partial(self._move, -1), "down": partial(self._move, 1), "escape": partial(self._show, None)}
        actions |= {"left": partial(self._turn, -1), "right": partial(self._turn, 1), " ": partial(self._turn, 1)}
        actions |= {"m": self._more, "s": self._skip}
        if self.sheet.cursor is not None:
            actions["enter"] = self._accept
        if self.sheet.offers:
            actions["g"] = self._next_group
        if group := self.sheet.group:
            return actions | {"x": partial(self._drop_line, group)}
        return actions | {key: partial(self.session.toggle, pick) for key, pick in PICK_KEYS.items()}

    def _turn_over(self) -> None:
        self.sheet = Sheet(self.session.offered_groups())
        self._show(None)

    def _show(self, group: Group | None) -> None:
        self.sheet = Sheet(self.sheet.offers, group)
        self.sheet.cursor = self._suggestion()

    def _suggestion(self) -> int | None:
        if not (chances := self.chances):
            return None
        return len(self.senses) if chances[None] >= max(chances.values()) else 0

    def _accept(self) -> None:
        assert self.sheet.cursor is not None
        sense = [*self.senses, None][self.sheet.cursor]
        self._answer(Verdict.SENSE if sense else Verdict.NONE, sense)

    def _answer(self, verdict: Verdict, sense: Sense | None = None) -> None:
        group = self.sheet.group
        self.session.answer(verdict, sense.id if sense else None, group)
        saved = f"Saved for {counted(len(group.lines), 'line')}" if group else "Saved"
        self.message = f"{saved}: {describe(sense) if sense else VERDICT_NAMES[verdict]}"
        self._turn_over()

    def _skip(self) -> None:
        self.session.skip()
        self.message = "Skipped."
        self._turn_over()

    def _undo(self) -> None:
        self.message = "Undone." if self.session.undo() else "Nothing to undo in this review."
        self._turn_over()

    def _quit(self) -> None:
        self.closed = True

    def _more(self) -> None:
        if group := self.sheet.group:
            further = self.sheet.scroll + self.lines_shown
            self.sheet.scroll = further if further < len(group.lines) else 0
        else:
            self.sheet.wide = not self.sheet.wide

    def _next_group(self) -> None:
        words, group = [offer.word for offer in self.sheet.offers], self.sheet.group
        place = words.index(group.word) + 1 if group and group.word in words else 0
        self._show([*self.sheet.offers, None][place])

    def _drop_line(self, group: Group) -> None:
        top = self.sheet.scroll
        if lines := [*group.lines[:top], *group.lines[top + 1 :]]:
            self.sheet.group, self.sheet.scroll = replace(group, lines=lines), min(top, len(lines) - 1)
        else:
            self._show(None)

    def _move(self, step: int) -> None:
        cursor = 0 if self.sheet.cursor is None else (self.sheet.cursor + step) % (len(self.senses) + 1)
        self.sheet.cursor, self.sheet.page = cursor, min(cursor // self.page_size, self.pages - 1)

    def _turn(self, step: int) -> None:
        if self.pages > 1:
            self.sheet.page = (self.sheet.page + step) % self.pages
            if self.sheet.cursor is not None:
                self.sheet.cursor = self.sheet.page * self.page_size
