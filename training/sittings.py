"""The held-out nouns, each put to `auto` under several dictionaries and with few or many contexts."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from store.records import Context, Noun
from tagging.auto.meanings import Outsider
from training.labelled import passage_context
from training.lessons import Case, Lesson

UNLABELLED_CONTEXTS = 200
FROM_AN_ARTICLE = 6


@dataclass(frozen=True)
class Sitting:
    kind: str
    weight: float
    noun: Noun
    contexts: Sequence[Context]
    is_right: np.ndarray
    """A row for each context, all false if it has no label; a column for each sense, then one for "unlisted"."""
    outsiders: Sequence[Outsider] = ()


def make_sittings(
    lessons: Sequence[Lesson], articles: Mapping[int, str], wordnet: Mapping[str, Noun]
) -> Iterator[Sitting]:
    chance = random.Random(0)
    found = _find_unlabelled(lessons, articles)
    for lesson in lessons:
        noun, cases = lesson.noun, lesson.cases
        more = chance.sample(found[noun.word], min(UNLABELLED_CONTEXTS, len(found[noun.word])))
        every = {sense.id for sense in noun.senses}
        webster, table = every - cases[0].withheld, _short_table(cases)
        yield (plain := _sitting("webster", 1, noun, webster, cases, more))
        for kind, senses in ("WordNet", wordnet[noun.word].senses), ("rivals", noun.senses[len(webster) :]):
            yield replace(plain, kind=f"webster, with {kind} beside it", weight=0.2, outsiders=[*map(Outsider, senses)])
        yield _sitting("webster, with what it lacks", 0.2, noun, every, cases, more)
        yield _sitting("part of a table", 0.5, noun, set(chance.sample(table, max(1, len(table) - 1))), cases, more)
        covered = [case for case in cases if case.right & set(table)]
        if len(table) > 1:
            yield _sitting("table", 1, noun, set(table), covered)
            yield _sitting("table, in a crowd", 0.5, noun, set(table), covered, more)
            for _ in range(2):
                shuffled = replace(noun, senses=tuple(chance.sample(noun.senses, len(noun.senses))))
                yield _sitting("table, other frequencies", 0.7, shuffled, set(table), _resample(covered, chance))
        yield _sitting("webster, other frequencies", 0.5, noun, webster, _resample(cases, chance))
        for size in (1, 1, 1, 1, 3, 3, 10, 30):
            yield _sitting(
                f"webster, {size} contexts", 0.04, noun, webster, chance.sample(cases, min(size, len(cases)))
            )
            yield _sitting(
                f"table, {size} contexts", 0.03, noun, set(table), chance.sample(covered, min(size, len(covered)))
            )


def _resample(cases: Sequence[Case], chance: random.Random) -> list[Case]:
    """As in a corpus of another field, where the commonest sense may be a different one."""
    room = {right: chance.choice([3, 8, 20, 40]) for right in dict.fromkeys(case.right for case in cases)}
    taken: Counter[frozenset[str]] = Counter()
    kept = []
    for case in cases:
        taken[case.right] += 1
        if taken[case.right] <= room[case.right]:
            kept.append(case)
    return kept


def _short_table(cases: Sequence[Case]) -> list[str]:
    """The senses that a user would list: those in use, and of two that are ever both right, the commoner."""
    table: list[str] = []
    for sense, count in Counter(sense for case in cases for sense in sorted(case.right)).most_common():
        if count >= 4 and not any(sense in case.right and case.right & set(table) for case in cases):
            table.append(sense)
    return table


def _sitting(
    kind: str, weight: float, noun: Noun, listed: set[str], cases: Sequence[Case], more: Sequence[Context] = ()
) -> Sitting:
    senses = tuple(sense for sense in noun.senses if sense.id in listed)
    is_right = np.array([[*(sense.id in case.right for sense in senses), not case.right & listed] for case in cases])
    contexts = [*(case.context for case in cases), *more]
    return Sitting(kind, weight, replace(noun, senses=senses), contexts, np.pad(is_right, ((0, len(more)), (0, 0))))


def _find_unlabelled(lessons: Sequence[Lesson], articles: Mapping[int, str]) -> dict[str, list[Context]]:
    """More contexts, so that a noun has about as many as after a harvest."""
    labelled = {case.context.id for lesson in lessons for case in lesson.cases}
    pattern = re.compile(rf" ({'|'.join(lesson.noun.word for lesson in lessons)})(?:e?s)?(?![\w-])")
    found = defaultdict(list)
    for article, text in articles.items():
        taken: Counter[str] = Counter()
        for match in pattern.finditer(text):
            taken[match[1]] += 1
            if taken[match[1]] <= FROM_AN_ARTICLE and f"{article}.{match.start(1)}" not in labelled:
                found[match[1]].append(passage_context(match[1], articles, article, match.start(1), match.end()))
    return found
