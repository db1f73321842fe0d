import pytest

from dictionaries.loading import read_dictionaries
from dictionaries.reading import Skipped


@pytest.fixture
def load(tmp_path):
    """`load(name, content)` gives the nouns of such a file by word, and leaves its parts in `load.parts`."""

    def load(name, content=None, language=None):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        load.skipped = Skipped()
        load.parts = read_dictionaries([path], load.skipped, language=language)
        return {noun.word: noun for part in load.parts for noun in part.nouns}

    return load
