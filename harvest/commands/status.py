"""`harvest status`"""

from collections.abc import Sequence
from typing import Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, printable

MAX_WORDS = 20


def command(
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts as one JSON object.")] = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Show what the database holds: dictionaries, contexts and answers."""
    import json
    from dataclasses import asdict, astuple

    from store.database import open_database
    from store.status import busiest_words, read_status

    with open_database(db) as database:
        status = read_status(database)
        words = [] if as_json else busiest_words(database, MAX_WORDS + 1)
    if as_json:
        print(json.dumps(asdict(status)))
        return
    _print_table([(name.replace("_", " "), n) for name, n in asdict(status).items() if name != "dictionaries"])
    if status.dictionaries:
        print()
        header = ("dictionary", "language", "nouns", "polysemous", "senses", "nouns in use")
        _print_table([header, *map(astuple, status.dictionaries)])
    if words:
        print()
        header = ("word", "dictionary", "senses", "contexts", "predicted", "answered")
        _print_table([header, *map(astuple, words[:MAX_WORDS])])
    if len(words) > MAX_WORDS:
        print("... and words with fewer contexts")


def _print_table(rows: Sequence[Sequence[str | int]]) -> None:
    cells = [[f"{cell:,}" if isinstance(cell, int) else printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    sides = [">" if isinstance(cell, int) else "<" for cell in rows[-1]]
    for row in cells:
        print("  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=True)))
