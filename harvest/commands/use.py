"""`harvest use`"""

from typing import Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, notice


def command(
    dictionary: Annotated[
        str, typer.Argument(metavar="DICTIONARY", help="A name that `harvest status` lists, or its beginning.")
    ],
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORD", help="By default, every noun that the dictionary has.")
    ] = None,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Choose the dictionary whose senses words are tagged against.

    Until then a word uses the first loaded dictionary that has it. Answers and labels given under one
    dictionary are kept, and return with it.
    """
    from store.database import open_database
    from store.dictionaries import use_dictionary

    with open_database(db) as database:
        name, moved = use_dictionary(database, dictionary, words or ())
    notice(f"Words switched to {name}: {moved:,}. `tag run` labels them." if moved else f"{name} was already in use.")
