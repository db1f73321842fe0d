"""The feature window: the words on each side of the noun, cut from its sentence and the neighbours."""

from typing import NamedTuple

from store.records import Context

DEFAULT_WIDTH = 10


class Window(NamedTuple):
    """`left + noun + right` is running text."""

    left: str
    noun: str
    right: str


def cut_window(context: Context, width: int = DEFAULT_WIDTH) -> Window:
    left = f"{context.before} {context.text[: context.start]}"
    right = f"{context.text[context.end :]} {context.after}"
    return Window(
        _first_words(left[::-1], width)[::-1], context.text[context.start : context.end], _first_words(right, width)
    )


def _first_words(text: str, count: int) -> str:
    """The start of `text` up to its `count`th word. Punctuation that stands alone is no word."""
    end = 0
    for token in text.split(maxsplit=4 * count)[: 4 * count]:
        end = text.index(token, end) + len(token)
        count -= token.isalnum() or any(map(str.isalnum, token))
        if not count:
            break
    return text[:end]
