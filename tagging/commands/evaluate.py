from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, counted, notice
from tagging.options import JsonOption
from tagging.settings import MethodName

if TYPE_CHECKING:
    from tagging.evaluation.evaluate import Evaluation

# The JSON has all words and all confusions.
SHOWN_WORDS = 30
SHOWN_CONFUSIONS = 10


def command(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORD", help="The nouns; by default all that have answers.")
    ] = None,
    gold: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Measure against this file, which is not stored: located JSONL records with a sense (or none), "
            "or Senseval XML and its key. Repeatable.",
        ),
    ] = None,
    method: Annotated[
        list[MethodName] | None, typer.Option(case_sensitive=False, help="By default all of them. Repeatable.")
    ] = None,
    folds: Annotated[int, typer.Option(min=2, max=100, help="The parts into which answers are split.")] = 5,
    as_json: JsonOption = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Measure each method against people's answers, beside always choosing the commonest sense.

    Answers are cross-validated: a method is never shown those of the document that it is tested on. Each word keeps
    the window and threshold of its last run. No label is changed.
    """
    import json
    from dataclasses import asdict

    from store.database import open_database
    from tagging.evaluation.evaluate import evaluate_answers, evaluate_gold

    names = method or [*MethodName]
    with open_database(db) as database:
        if gold:
            evaluation = evaluate_gold(database, words or (), names, gold)
        else:
            evaluation = evaluate_answers(database, words or (), names, folds)
    against = "against the gold labels" if gold else f"cross-validated by document in {folds} folds"
    print(json.dumps(asdict(evaluation), indent=2) if as_json else "\n\n".join(_sections(evaluation, against)))
    if not gold:
        notice("`tag review` asks about the hardest lines, so its answers understate the accuracy on the rest.")


def _sections(evaluation: "Evaluation", against: str) -> list[str]:
    from tagging.tables import percent, table

    methods, sizes = evaluation.methods, evaluation.contexts
    rows = [
        [
            name,
            percent(f.accuracy),
            "-".join(map(percent, f.interval)),
            *map(percent, (f.macro_f1, f.accepted, f.precision)),
        ]
        for name, f in methods.items()
    ]
    sections = [
        f"{counted(sum(sizes.values()), 'context')} of {counted(len(sizes), 'word')}, {against}. Figures in percent.",
        table([["Method", "Accuracy", "95% interval", "Macro-F1", "Accepted", "Precision"], *rows]),
    ]
    if 1 < len(sizes) <= SHOWN_WORDS:
        rows = [[w, f"{size:,}", *(percent(f.by_word.get(w)) for f in methods.values())] for w, size in sizes.items()]
        sections.append(table([["Accuracy", "Contexts", *methods], *rows]))
    last = [*methods][-1]
    if confusions := methods[last].confusions[:SHOWN_CONFUSIONS]:
        rows = [[c.word, c.truth or "none", c.guess or "none", f"{c.count:,}"] for c in confusions]
        sections.append(table([[f"Confusions of {last}", "Answer", "Label", "Contexts"], *rows]))
    return sections
