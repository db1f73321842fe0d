"""Reading dictionaries and saving them: all or none, or a very large one a part at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from dictionaries.formats import read_dictionary
from dictionaries.reading import Part, Skipped, merge_nouns
from dictionaries.spool import Spooled
from store.database import Database
from store.dictionaries import Changes, check_nouns, dictionary_language, save_nouns
from store.errors import InputError


def read_dictionaries(
    paths: Iterable[Path],
    skipped: Skipped,
    name: str | None = None,
    language: str | None = None,
    report: Callable[[str], object] = lambda progress: None,
) -> list[Part]:
    """The parts that `paths` hold, each once. With `name` they all belong to the dictionary of that name.

    `language` chooses among those of a file that has several.
    """
    groups: defaultdict[tuple[str, str], list[Part]] = defaultdict(list)
    for path in paths:
        for part in read_dictionary(path, skipped, language, report):
            part = replace(part, dictionary=name or part.dictionary)
            if part not in (group := groups[part.dictionary, part.part]):
                group.append(part)
    return [group[0] if len(group) == 1 else _join(group) for group in groups.values()]


def saving(db: Database, parts: Sequence[Part]) -> AbstractContextManager[None]:
    """The block in which to save `parts`: one transaction, unless that could keep a reviewer waiting for minutes.

    A spooled part holds whole words and so can be saved alone. All are checked first, so that a refusal saves none.
    """
    if not any(isinstance(part.nouns, Spooled) for part in parts):
        return db.transaction()
    for part in parts:
        check_nouns(db, part.dictionary, part.nouns, part=part.part)
    return nullcontext()


def save_dictionaries(db: Database, parts: Iterable[Part], language: str | None = None) -> Changes:
    """Replace these parts, inside `saving`. With no language stated, a dictionary keeps its own or is English."""
    total = Changes()
    for part in parts:
        code = language or part.language or dictionary_language(db, part.dictionary) or "en"
        changes = save_nouns(db, part.dictionary, code, part.nouns, part=part.part, whole=True)
        total.retired += changes.retired
        total.reworded += changes.reworded
        total.answered_retired += changes.answered_retired
        total.answered_reworded += changes.answered_reworded
    return total


def _join(parts: list[Part]) -> Part:
    nouns = merge_nouns(noun for part in parts for noun in part.nouns)
    for noun in nouns:
        if repeated := [key for key, count in Counter(sense.id for sense in noun.senses).items() if count > 1]:
            raise InputError(
                f'Two of the files for "{parts[0].dictionary}" have the sense "{repeated[0]}". '
                "Load one of them, or load them one at a time under different names."
            )
    return replace(parts[0], nouns=nouns, additions=[added for part in parts for added in part.additions])
