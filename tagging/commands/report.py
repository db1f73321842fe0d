import sys
from pathlib import Path

from harvest.terminal import DEFAULT_DB, DbOption, notice
from tagging.options import ExamplesOption, OutputOption, ToOption, WordsArgument


def command(
    words: WordsArgument = None,
    output: OutputOption = None,
    examples: ExamplesOption = 5,
    to: ToOption = None,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Write one self-contained HTML file with a page for each noun.

    A page has the senses' frequencies, best examples and collocates, a plot of their centroids, and a searchable
    concordance. Without --output it goes to a pipe, or from a terminal to report.html.
    """
    from store.database import open_database
    from tagging.exports.destination import open_destination
    from tagging.lexicon import Selection
    from tagging.report.pages import write_report

    if output is None and sys.stdout.isatty():
        output = Path("report.html")
    with open_database(db) as database, open_destination(output) as out:
        write_report(database, Selection(words or (), examples=examples, language=to), out, notice)
    if output and str(output) != "-":
        notice(f"Wrote {output}.")
