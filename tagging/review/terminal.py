"""The review for a person: a screen that answers single keys, or plain lines where there is no such terminal."""

import os
import sys
from collections.abc import Iterator

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from rich.console import Console

from store.errors import InputError
from tagging.listing import WIDEST
from tagging.review.desk import FIND_GROUP, FIND_SENSE, NEW_SENSE, Desk
from tagging.review.session import Session
from tagging.review.view import View

DIGIT_KEYS = 9
_KEY_NAMES = {"c-m": "enter", "c-j": "enter", "c-h": "backspace", "c-c": "q", "c-d": "q"}
_PROMPTS = {FIND_SENSE: "Find a sense: ", FIND_GROUP: "Lines with the word: ", NEW_SENSE: "Define the new sense: "}


def hold_review(session: Session) -> None:
    if sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        Screen(session).run()
    else:
        review_by_lines(session, sys.stdin, forgiving=sys.stdin.isatty())


class Screen:
    def __init__(self, session: Session) -> None:
        self.desk = Desk(session, DIGIT_KEYS)
        self.typing = ""
        """The key whose prompt is open."""
        self.typed = ""
        keys = KeyBindings()
        keys.add("<any>")(self._on_key)
        # Bound by name, these come before the library's own bindings, which swallow them.
        for name in (*_KEY_NAMES, "up", "down", "left", "right", "escape"):
            keys.add(name, eager=True)(self._on_key)
        keys.add("<bracketed-paste>")(self._on_paste)
        window = Window(FormattedTextControl(self._draw), always_hide_cursor=True)
        self.app: Application[None] = Application(Layout(window), key_bindings=keys, full_screen=True)
        self.app.ttimeoutlen = 0.05

    def run(self) -> None:
        try:
            self.app.run()
        except (EOFError, KeyboardInterrupt):  # the terminal went away
            return

    def _draw(self) -> ANSI:
        size = self.app.output.get_size()
        # Room for the status, a sentence and the keys, then about two lines for each sense.
        self.desk.resize(max(2, min(DIGIT_KEYS, (size.rows - 10) // 2)))
        console = Console(width=min(size.columns, WIDEST), force_terminal=True, color_system="standard")
        prompt = _PROMPTS[self.typing] + self.typed if self.typing else ""
        with console.capture() as capture:
            console.print(View(self.desk, console, size.rows, prompt).draw(), end="", soft_wrap=True)
        return ANSI(capture.get())

    def _on_key(self, event: KeyPressEvent) -> None:
        pressed = event.key_sequence[0].key
        name: str = getattr(pressed, "value", pressed)
        key = _KEY_NAMES.get(name, name)
        try:
            if self.typing and name not in ("c-c", "c-d"):
                self._type(key)
            elif self.desk.session.question and key in _PROMPTS and (key != FIND_GROUP or self.desk.has_groups):
                self.typing, self.typed = key, ""
            else:
                self.desk.press(key.lower())
        except Exception as error:  # noqa: BLE001 - `run` raises it again, once the terminal is restored
            self.app.exit(exception=error)
        if self.desk.closed:
            self.app.exit()

    def _on_paste(self, event: KeyPressEvent) -> None:
        """Pasted text can go into a prompt, but gives no answers."""
        for character in " ".join(event.data.split()) if self.typing else ():
            self._type(character)

    def _type(self, key: str) -> None:
        if key == "escape":
            self.typing = ""
            self.desk.press(key)
        elif key == "enter":
            if self.typing == FIND_GROUP and self.typed.strip():
                self.desk.find_group(self.typed.strip())
            elif self.typing == NEW_SENSE and self.typed.strip():
                self.desk.add_sense(self.typed.strip())
            self.typing = ""
        elif key == "backspace" or len(key) == 1:
            self.typed = self.typed[:-1] if key == "backspace" else self.typed + key
            if self.typing == FIND_SENSE:
                self.desk.find_sense(self.typed)


def review_by_lines(session: Session, replies: Iterator[str], *, forgiving: bool) -> None:
    """Print each question whole and read a key a line. Unless `forgiving`, a line that means nothing is an error."""
    desk = Desk(session, max(1, len(session.noun.senses)))
    console = Console()
    console.width = min(console.width, WIDEST)
    number = 0
    while session.question and not desk.closed:
        desk.resize(len(session.noun.senses))
        console.print(View(desk, console).draw(), end="\n\n", soft_wrap=True)
        number, line = number + 1, next(replies, None)
        if line is None:
            return
        if not _obey(desk, line.strip()):
            desk.message = desk.message or f'"{line.strip()[:80]}" is not one of the keys.'
            if not forgiving:
                raise InputError(f"Input line {number}: {desk.message} The answers before it are saved.")


def _obey(desk: Desk, reply: str) -> bool:
    desk.message = ""
    if desk.press({"": "enter", "esc": "escape"}.get(reply, reply.lower())):
        return True
    if sense := next((sense for sense in desk.session.noun.senses if sense.id == reply), None):
        desk.choose(sense)
        return True
    if reply.startswith(FIND_SENSE):
        desk.find_sense(reply[1:])
        return True
    if reply.startswith(f"{NEW_SENSE} "):
        return desk.add_sense(reply[2:].strip())
    return desk.has_groups and reply.startswith(f"{FIND_GROUP} ") and desk.find_group(reply[2:].strip())
