from typing import Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, notice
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
    licences: Annotated[
        list[str] | None,
        typer.Option(
            "--licence", metavar="NAME", help='Keep only examples under this licence, such as "CC BY-SA". Repeatable.'
        ),
    ] = None,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Write the lexicon: each sense with its examples, best first.

    Only accepted labels are written: those a person gave, and those a method is confident of.

    Formats: xml (the thesis's lexicon, which `harvest mrd` loads back), tei (TEI Lex-0), dmlex, jsonl, csv, vert
    (Sketch Engine), senseval (lexical sample) and wsd (unified WSD XML). The last two get a key file beside --output.
    """
    from store.database import open_database
    from tagging.exports.destination import open_export
    from tagging.lexicon import Selection, read_lexicon

    selection = Selection(words or (), everything, reviewed, examples, to, licences or ())
    with open_database(db) as database, open_export(output, format) as write:
        write(read_lexicon(database, selection, notice))
