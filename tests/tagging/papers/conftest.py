"""A made-up noun whose contexts can be told apart, mostly by words that its definitions lack."""

import random

import pytest

from store.contexts import save_contexts
from store.nouns import save_nouns
from store.records import Context, Document, Noun, Sense

TOPICS = {
    "club": "baseball umpire pitcher inning glove stadium catcher dugout league swing",
    "animal": "mammal cave wing insect roost colony moth dusk fur echo",
    "unlisted": "script shell command windows folder batch editor prompt syntax console",
}
BAT = Noun(
    "bat",
    (
        Sense("club", "A stick for striking in baseball."),
        Sense("shale", "Bituminous shale.", fields=("Mining",)),
        Sense("animal", "A small flying mammal."),
    ),
)


@pytest.fixture
def bat():
    return BAT


@pytest.fixture
def make_contexts():
    """Contexts whose ids begin with their topic, three to a document."""

    def make(count, topics=("club", "animal"), word="bat", seed=0):
        rng = random.Random(seed)
        contexts = []
        for number in range(count):
            topic = topics[number // 3 % len(topics)]
            words = rng.sample(TOPICS[topic].split(), 4)
            left = f"The {words[0]} and the {words[1]} of a "
            text = f"{left}{word} with {words[2]} or {words[3]}."
            key = f"{topic}.{word}.{seed}.{number}"
            contexts.append(Context(key, word, text, len(left), len(left + word), document=number // 3 + 1))
        return contexts

    return make


@pytest.fixture
def store(db):
    def store(contexts, noun=BAT, database=db):
        save_nouns(database, "test", noun.language, [noun])
        for context in contexts:
            save_contexts(database, f"named:{noun.word}{context.document}", Document("test"), [context])
        return contexts

    return store
