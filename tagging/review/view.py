"""Drawing the desk as lines that fit a width and, on a screen, a height. Foreign text is never read as markup."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console
from rich.text import Text

from harvest.terminal import counted, printable
from store.records import Answer, Context, Sense
from tagging.listing import VERDICT_NAMES, describe
from tagging.review.desk import FIND_GROUP, FIND_SENSE, NEW_SENSE, VERDICT_KEYS, Desk
from tagging.review.groups import Group
from tagging.review.session import Question, Round

NOUN, KEY, QUIET, GOOD = "bold reverse yellow", "bold cyan", "dim", "green"
BAR = 12
ENDLESS = 10_000
"""The height of output that scrolls."""

_ROUNDS = {Round.SECOND_PASS: "blind second pass", Round.DISAGREEMENTS: "disagreements", Round.CHOSEN: "chosen lines"}


@dataclass(frozen=True)
class View:
    desk: Desk
    console: Console
    height: int = ENDLESS
    prompt: str = ""
    """What is being typed, in place of the keys."""

    def draw(self) -> Text:
        top, bottom, question = self._status(), self._keys(), self.desk.session.question
        room = self.height - len(top) - len(bottom) - 2
        body = self._body(question, room) if question else [Text("There is nothing left to ask.")]
        padding = [Text()] * (1 if self.height == ENDLESS else max(1, room - len(body) + 1))
        return Text("\n").join([*top, Text(), *body, *padding, *bottom])

    def _body(self, question: Question, room: int) -> list[Text]:
        least = len(self.desk.shown) + 2 + (self.desk.pages > 1)
        if group := self.desk.sheet.group:
            lines = self._group(group, max(2, room - least))
        else:
            lines = self._passage(question, max(2, room - least))
        return [*lines, Text(), *self._menu(room - len(lines) - 1)]

    def _status(self) -> list[Text]:
        session = self.desk.session
        title = Text.assemble((_flat(session.noun.lemma), "bold"), "  ")
        note = Text(_flat(self.desk.message), QUIET)
        if session.round is not Round.TEACHING:
            title.append(f"{_ROUNDS[session.round]} · {session.answered:,} answered · {session.remaining:,} to go")
            return [self._cut(title), self._cut(note)]
        state = session.settledness()
        share = state.accepted / max(1, state.contexts)
        title.append("█" * int(share * BAR), GOOD).append("░" * (BAR - int(share * BAR)), QUIET)
        title.append(f" {int(100 * share)}% of {counted(state.contexts, 'line')} sure · {session.answered:,} answered")
        if state.changed is not None:
            title.append(f" · {state.changed:,} just changed", QUIET)
        if state.settled:
            note = Text("Settled: more answers would change little.  ", GOOD) + note
        return [self._cut(title), self._cut(note)]

    def _passage(self, question: Question, room: int) -> list[Text]:
        context, document, wide = question.context, question.document, self.desk.sheet.wide
        source = [document.title, document.source, *([context.id] if wide else [])]
        pick = self.desk.session.picks.get(context.id)
        credit = Text.assemble("  ", (f"{pick} · " if pick else "", GOOD))
        credit.append(_flat(" · ".join(filter(None, source))), QUIET)
        notes = self._wrap(credit) if wide else [self._cut(credit)]
        notes += [self._cut(self._earlier(answer)) for answer in question.earlier]
        before, after = (context.before, context.after) if wide else ("", "")
        left = Text.assemble((_flat(f"{before} ").lstrip(), QUIET), _flat(context.text[: context.start]))
        right = Text.assemble(_flat(context.text[context.end :]), (_flat(f" {after}").rstrip(), QUIET))
        # A passage that is too long loses its ends, never its noun.
        reach = max(len(left), len(right))
        while True:
            text = _last(left, reach) + self._noun(context) + _first(right, reach)
            lines = self._wrap(text, 2)
            if len(lines) <= max(1, room - len(notes)) or not reach:
                return [*(Text("  ") + line for line in lines), *notes]
            reach = min(reach * 9 // 10, room * self.console.width)

    def _earlier(self, answer: Answer) -> Text:
        sense = next((sense for sense in self.desk.session.noun.senses if sense.id == answer.sense), None)
        said = describe(sense) if sense else VERDICT_NAMES.get(answer.verdict, f"sense {answer.sense}")
        return Text.assemble("  ", (_flat(answer.annotator or "imported") + ": ", "bold"), _flat(said))

    def _group(self, group: Group, room: int) -> list[Text]:
        first = self.desk.sheet.scroll
        shown = group.lines[first : first + min(room - 1, 20)]
        self.desk.lines_shown = len(shown)
        title = Text(f"  One answer for {_group_name(group)}", "bold")
        if len(shown) < len(group.lines):
            title.append(f"  {first + 1}–{first + len(shown)}, the least alike first", f"not bold {QUIET}")
        side = max(5, (self.console.width - len(self.desk.session.noun.word) - 6) // 2)
        lines = []
        for context in shown:
            left = _last(Text(_flat(context.text[: context.start])), side - 1)
            left.align("right", side + 2)
            line = left + self._noun(context) + Text(_flat(context.text[context.end :]))
            line.highlight_words([group.word], "bold underline", case_sensitive=False)
            lines.append(line)
        return [*map(self._cut, [title, *lines])]

    def _menu(self, room: int) -> list[Text]:
        desk, first = self.desk, self.desk.sheet.page * self.desk.page_size
        senses: list[Sense | None] = [*desk.shown, None]
        places = [*range(first, first + len(desk.shown)), len(desk.senses)]
        digits = len(str(len(desk.shown)))
        leads, texts = [], []
        for place, sense in zip(places, senses, strict=True):
            chosen = place == desk.sheet.cursor
            chance = min(desk.chances.get(sense.id if sense else None, 0.0), 0.99)  # no guess is certain
            share = "" if not desk.chances else f"{chance:4.0%} " if chance >= 0.01 else " " * 5
            key = f"{place - first + 1 if sense else 0:{digits}} "
            leads.append(Text.assemble(("› " if chosen else "  ", KEY), (key, KEY), (share, QUIET), " "))
            text = Text(_flat(describe(sense)) if sense else "None of these", "bold" if chosen else "")
            if sense and sense.examples:
                text.append(f" “{_flat(sense.examples[0])}”", f"not bold {QUIET}")
            texts.append(self._wrap(text, len(leads[-1])))
        more = [self._more_senses()] if desk.pages > 1 else []
        focus = places.index(desk.sheet.cursor) if desk.sheet.cursor in places else None
        heights = _share_lines([*map(len, texts)], room - len(more), focus)
        lines = []
        for lead, wrapped, height in zip(leads, texts, heights, strict=True):
            kept = [*wrapped[: height - 1], Text(" ").join(wrapped[height - 1 :])]
            lines += [self._cut((Text(" " * len(lead)) if row else lead) + line) for row, line in enumerate(kept)]
        return [*lines[:-1], *more, lines[-1]]

    def _more_senses(self) -> Text:
        desk = self.desk
        place = f" more of the {len(desk.senses)} senses (page {desk.sheet.page + 1} of {desk.pages})"
        return self._cut(Text.assemble(("  space", KEY), (place, QUIET)))

    def _keys(self) -> list[Text]:
        desk, sheet = self.desk, self.desk.sheet
        if self.prompt:
            typed = _last(Text(_flat(self.prompt) + "▏"), self.console.width - 1)
            return [self._cut(typed), *self._legend([("enter", "done"), ("esc", "back")])]
        if not desk.session.question:
            return self._legend([("u", "undo"), ("q", "quit")])
        answers = [("enter", "take ›")] if sheet.cursor is not None else []
        answers += [(key, VERDICT_NAMES[verdict]) for key, verdict in VERDICT_KEYS.items() if key != "0"]
        answers += [("s", "skip"), ("u", "undo"), ("q", "quit")]
        if sheet.group:
            tools = [("x", "drop the top line"), ("m", "more lines")]
        else:
            tools = [("m", "more context"), ("p", "pin"), ("r", "reject")]
        tools.append((NEW_SENSE, "new sense"))
        if sheet.offers:
            tools.insert(0, ("g", "next group" if sheet.group else f"all {_group_name(sheet.offers[0])}"))
        if desk.has_groups:
            tools.append((FIND_GROUP, "with…"))
        tools.append(("esc", "back") if sheet.group or sheet.search else (FIND_SENSE, "find"))
        return [*self._legend(answers), *self._legend(tools)]

    def _legend(self, keys: Sequence[tuple[str, str]]) -> list[Text]:
        lines = [Text()]
        for key, meaning in keys:
            item = Text.assemble((key, KEY), " ", _flat(meaning))
            if lines[-1] and lines[-1].cell_len + 2 + item.cell_len > self.console.width:
                lines.append(Text())
            lines[-1] += Text("  " if lines[-1] else "") + item
        return [*map(self._cut, lines)]

    def _noun(self, context: Context) -> Text:
        noun = _flat(context.text[context.start : context.end])
        coloured = self.console.color_system and not self.console.no_color
        return Text.assemble((noun, NOUN) if coloured else (f"[{noun}]", "bold"))

    def _wrap(self, text: Text, indent: int = 0) -> list[Text]:
        lines = [*text.wrap(self.console, max(10, self.console.width - indent))]
        for line in lines:
            line.rstrip()
        return lines

    def _cut(self, line: Text) -> Text:
        line.truncate(self.console.width, overflow="ellipsis")
        return line


def _share_lines(wanted: Sequence[int], room: int, focus: int | None) -> list[int]:
    """A line for each item; spare ones go first to the item in focus, then to each in turn."""
    given = [1] * len(wanted)
    turns = [(item != focus, line, item) for item, lines in enumerate(wanted) for line in range(1, lines)]
    for *_, item in sorted(turns)[: max(0, room - len(wanted))]:
        given[item] += 1
    return given


def _group_name(group: Group) -> str:
    return f"{counted(len(group.lines), 'line')} with “{_flat(group.word)}”"


def _first(text: Text, length: int) -> Text:
    return text if len(text) <= length else text[:length] + Text("…")


def _last(text: Text, length: int) -> Text:
    return text if len(text) <= length else Text("…") + text[len(text) - length :]


def _flat(text: str) -> str:
    return re.sub(r"\s+", " ", printable(text))
