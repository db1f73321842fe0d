"""What the encoder learns from: a noun's senses, some contexts, and the senses that are right for each."""

import gzip
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from store.records import Context, Noun, word_key

CONTEXTS_A_SENSE = 6
CONTEXTS_A_LESSON = 30


@dataclass(frozen=True)
class Case:
    context: Context
    right: frozenset[str]
    """Ids of senses; empty when none fits."""
    withheld: frozenset[str]
    """Senses to hide in a second look at the case, so that the model meets dictionaries that lack the right one."""


@dataclass(frozen=True)
class Lesson:
    noun: Noun
    cases: tuple[Case, ...]


def read_semcor(path: Path, wordnet: Mapping[str, Noun]) -> dict[str, list[Case]]:
    """Every context of an ambiguous noun in SemCor, by word."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        sentences = [json.loads(line)["tokens"] for line in lines]
    words = [[text.replace("_", " ") for text, _, _ in tokens] for tokens in sentences]
    texts = ["", *(" ".join(sentence) for sentence in words), ""]
    cases = defaultdict(list)
    for number, tokens in enumerate(sentences):
        start = 0
        for form, (_, tag, keys) in zip(words[number], tokens, strict=True):
            noun = wordnet.get(word_key(keys[0].partition("%")[0].replace("_", " "))) if keys else None
            # SemCor files most names under "person", "group" or "location", which the text does not say.
            spelt = tag != "NNP" or (noun and noun.word == word_key(form))
            if noun and spelt and len(noun.senses) > 1 and set(keys) <= {sense.id for sense in noun.senses}:
                before, text, after = texts[number : number + 3]
                # Half are read without their neighbours, as a located occurrence is.
                neighbours = (before, after) if number % 2 else ()
                context = Context("", noun.word, text, start, start + len(form), *neighbours)
                cases[noun.word].append(_wordnet_case(noun, context, frozenset(keys)))
            start += len(form) + 1
    return cases


def wordnet_lessons(
    wordnet: Mapping[str, Noun], semcor: Mapping[str, list[Case]], chance: random.Random
) -> Iterator[Lesson]:
    """One pass over SemCor's nouns with a fresh sample of each sense's contexts, and WordNet's own examples."""
    for word, noun in wordnet.items():
        by_sense = defaultdict(list)
        for case in semcor.get(word, ()):
            by_sense[case.right].append(case)
        # A noun seen in one sense only teaches little.
        most = CONTEXTS_A_SENSE if len(by_sense) > 1 else 3
        cases = [case for group in by_sense.values() for case in chance.sample(group, min(most, len(group)))]
        if len(noun.senses) > 1 and (not cases or chance.random() < 0.6):
            cases += _example_cases(noun)
            noun = replace(noun, senses=tuple(replace(sense, examples=()) for sense in noun.senses))
        if chance.random() < 0.4:  # a user's table has bare definitions
            noun = replace(noun, senses=tuple(replace(sense, synonyms=(), related=()) for sense in noun.senses))
        if len(cases) > 1:
            yield Lesson(noun, tuple(chance.sample(cases, min(CONTEXTS_A_LESSON, len(cases)))))


def _example_cases(noun: Noun) -> Iterator[Case]:
    pattern = re.compile(rf"\b{re.escape(noun.word)}(e?s)?\b", re.IGNORECASE)
    for sense in noun.senses:
        for example in sense.examples[:2]:
            if found := pattern.search(example):
                yield _wordnet_case(noun, Context("", noun.word, example, *found.span()), frozenset([sense.id]))


def _wordnet_case(noun: Noun, context: Context, right: frozenset[str]) -> Case:
    # Hiding the right sense alone would leave its near twins, so all of its lexicographer file goes too.
    files = {key.split(":")[1] for key in right}
    return Case(context, right, frozenset(sense.id for sense in noun.senses if sense.id.split(":")[1] in files))
