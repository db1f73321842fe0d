"""A small tagged lexicon."""

import pytest

from store.contexts import save_contexts
from store.nouns import save_nouns
from store.records import Context, Document, Noun, Sense
from tagging.run import tag_words
from tagging.settings import MethodName, Settings

BAT = Noun(
    "bat",
    (
        Sense("animal", "a flying mammal that roosts in a cave and hunts insects", fields=("Zoology",)),
        Sense("club", "a wooden stick that a player swings at the ball", examples=("a cricket bat",)),
    ),
)
BAT_LINES = {
    "a1": "The bat flew out of the cave at dusk.",
    "a2": "A bat hangs in the cave all winter.",
    "a3": "Deep in the cave a bat hunts insects.",
    "a4": "We counted every bat that left the cave.",
    "c1": "The player swung the bat at the ball.",
    "c2": "A wooden bat drives the ball far.",
    "c3": "My cricket bat split down the middle.",
    "x1": "Nobody had seen the bat since Tuesday.",
}


@pytest.fixture
def add_line(db):
    """`add_line(id, text)` stores a sentence about a bat as a document of its own."""

    def add_line(key, text, source=None, **fields):
        start = text.lower().index("bat")
        document = Document(source or f"https://example.org/{key}", licence="CC BY-SA 4.0")
        save_contexts(db, key, document, [Context(key, "bat", text, start, start + 3, **fields)])

    return add_line


@pytest.fixture
def bat(db, add_line):
    """The noun "bat", tagged by Lesk. The id of a context begins with the first letter of its sense."""
    save_nouns(db, "pocket", "en", [BAT])
    for key, text in BAT_LINES.items():
        add_line(key, text, before="It was late.")
    tag_words(db, ["bat"], Settings(MethodName.LESK))
    return BAT
