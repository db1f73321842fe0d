from typing import Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, notice
from tagging.exports import Format
from tagging.options import ExamplesOption, FormatOption, OutputOption, ToOption, WordsArgument


def command(
    words: WordsArgument = None,
    format: FormatOption = None,
    output: OutputOption = None,
    to: ToOption = None,
    examples: ExamplesOption = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Include doubtful labels, names and rejected examples.")
    ] = False,
    reviewed: Annotated[bool, typer.Option("--reviewed", help="Keep only labels that a person gave.")] = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Write the lexicon: each sense with its examples, best first.

    Only accepted labels are written: those a person gave, and those a method is confident of.
    """
    from store.database import open_database
    from tagging.exports.destination import open_destination
    from tagging.lexicon import Selection, read_lexicon

    selection = Selection(words or (), everything, reviewed, examples, to)
    with open_database(db) as database, open_destination(output) as out:
        (format or Format.of(output)).write(read_lexicon(database, selection, notice), out)
