"""The tagged "bat" of the other tests, with a small French and Spanish dictionary. No encoder is needed."""

import pytest

from store.bilinguals import Bilingual, BilingualSense, Equivalent, save_bilingual


def sense(gloss, *words):
    return BilingualSense(tuple(Equivalent(*word.split(":")) for word in words), gloss)


@pytest.fixture
def bilingual(db, bat):
    french = {
        "bat": [
            sense("flying mammal of the cave", "chauve-souris:f"),
            sense("wooden stick for the ball", "bâton:m", "batte:f"),
            sense("spree of drinking beer in a tavern", "beuverie:f"),
        ],
        "stick": [sense("piece of wood", "bâton:m")],
        "bat mitzvah": [sense("ceremony", "bat-mitsva:f")],
    }
    spanish = {"bat": [sense("flying mammal of the cave", "murciélago:m"), sense("wooden stick", "bate:m")]}
    save_bilingual(db, Bilingual("pocket", "en", "fr", french, {"neuf"}))
    save_bilingual(db, Bilingual("pocket", "en", "es", spanish))
    return french
