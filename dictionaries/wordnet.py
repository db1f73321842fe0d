"""A WordNet database folder, as described in the manual pages wndb(5) and senseidx(5)."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dictionaries.files import read_text
from dictionaries.reading import Part
from store.errors import InputError
from store.records import Noun, Sense

NAME = "wordnet"

_POINTER = re.compile(r" (@i?|;[cur]) (\d{8}) n")
_EXAMPLES_START = re.compile(r'[;:,] *(?:e\.g\.,? *)?"')
_EXAMPLE = re.compile(r'"([^"]+)(?:"|$)')


@dataclass(frozen=True, slots=True)
class _Synset:
    lemmas: list[str]
    pointers: list[tuple[str, str]]
    definition: str
    examples: tuple[str, ...]


def find_database(path: Path) -> Path | None:
    """The folder that holds `data.noun`: `path`, or `dict` inside it as in Princeton's archive."""
    return next((folder for folder in (path, path / "dict") if (folder / "data.noun").is_file()), None)


def read(folder: Path) -> Iterator[Part]:
    index = folder / "index.sense"
    if not index.is_file():
        raise InputError(
            f"{folder} lacks index.sense, which holds the sense keys. Debian has it in wordnet-sense-index."
        )
    synsets = dict(_read_synsets(folder / "data.noun"))
    senses: defaultdict[str, list[tuple[int, str, Sense]]] = defaultdict(list)
    for number, line in enumerate(read_text(index).split("\n"), 1):
        if "%1:" in line:
            try:
                key, offset, rank, count = line.split()
                word = key.partition("%")[0].replace("_", " ")
                senses[word].append((int(rank), *_sense(key, word, int(count), synsets[offset], synsets)))
            except (ValueError, KeyError) as error:
                raise InputError(f"{index}, line {number} does not match data.noun. Install WordNet again.") from error
    plurals = _read_plurals(folder / "noun.exc")
    nouns = []
    for word, ranked in senses.items():
        ranked.sort(key=lambda item: item[0])
        lemma = word if any(spelling == word for _, spelling, _ in ranked) else ranked[0][1]
        nouns.append(Noun(lemma, tuple(sense for _, _, sense in ranked), tuple(plurals.get(word, ()))))
    yield Part(NAME, nouns, part=NAME)


def _sense(key: str, word: str, count: int, synset: _Synset, synsets: dict[str, _Synset]) -> tuple[str, Sense]:
    """The word as this sense spells it, and the sense."""
    related: list[str] = []
    fields: list[str] = []
    usage: list[str] = []
    for symbol, offset in synset.pointers:
        lemmas = synsets[offset].lemmas
        if symbol[0] == "@":
            related += lemmas
        else:
            (fields if symbol == ";c" else usage).append(lemmas[0])
    # Many glosses open with their topic: "(baseball) a turn trying to get a hit".
    definition = synset.definition.removeprefix(f"({fields[0]}) ") if fields else synset.definition
    spelling = max((lemma for lemma in synset.lemmas if lemma.lower() == word), default=word)
    synonyms = tuple(lemma for lemma in synset.lemmas if lemma.lower() != word)
    return spelling, Sense(
        key, definition, tuple(fields), tuple(usage), synset.examples, (), synonyms, tuple(related), count=count
    )


def _read_synsets(path: Path) -> Iterator[tuple[str, _Synset]]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line[:1].isdigit():  # the licence is indented
            continue
        data, _, gloss = line.partition(" | ")
        try:
            offset, _, _, size, rest = data.split(" ", 4)
            end = 2 * int(size, 16)
        except ValueError as error:
            raise InputError(f"{path}, line {number} is not a synset. Install WordNet again.") from error
        lemmas = [lemma.replace("_", " ") for lemma in rest.split(" ", end)[:end:2]]
        examples: tuple[str, ...] = ()
        if '"' in gloss and (start := _EXAMPLES_START.search(gloss)):
            examples = tuple(example.strip() for example in _EXAMPLE.findall(gloss.rstrip(), start.end() - 1))
            gloss = gloss[: start.start()]
        yield offset, _Synset(lemmas, _POINTER.findall(rest), gloss.strip(" ;"), examples)


def _read_plurals(path: Path) -> dict[str, list[str]]:
    plurals = defaultdict(list)
    for line in read_text(path).split("\n") if path.is_file() else ():
        forms = [form.replace("_", " ") for form in line.split()]
        for lemma in forms[1:]:
            if lemma != forms[0]:  # such lines only stop "gas" from being read as the plural of "ga"
                plurals[lemma].append(forms[0])
    return plurals
