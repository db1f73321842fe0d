import sys
from typing import Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, counted, notice
from tagging.options import WordArgument
from tagging.workbench.orders import Order


def command(
    word: WordArgument,
    senses: Annotated[
        list[str] | None,
        typer.Option("--sense", "-s", metavar="ID", help="Only this sense; or none, name, phrase, junk. Repeatable."),
    ] = None,
    least: Annotated[float, typer.Option("--min-confidence", min=0, max=1, help="Only labels this sure.")] = 0,
    most: Annotated[float, typer.Option("--max-confidence", min=0, max=1, help="Only labels no surer.")] = 1,
    accepted: Annotated[bool, typer.Option("--accepted", help="Only accepted labels.")] = False,
    source: Annotated[str, typer.Option(help="Only documents with this in their address or title.")] = "",
    pattern: Annotated[
        str, typer.Option("--pattern", "-p", metavar="REGEX", help="Only sentences that match, in any letter case.")
    ] = "",
    sort: Annotated[Order, typer.Option(case_sensitive=False, help="The order of the lines.")] = Order.SENSE,
    limit: Annotated[
        int | None, typer.Option("--limit", "-n", min=1, metavar="N", help="The first N lines, or collocates.")
    ] = None,
    collocates: Annotated[
        bool, typer.Option("--collocates", "-c", help="Show each sense's collocates by logDice instead.")
    ] = False,
    ids: Annotated[bool, typer.Option("--ids", help="Begin each line with its id.")] = False,
    whole: Annotated[bool, typer.Option("--whole", help="Whole sentences, with their sources.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Show a noun's concordance, or each sense's collocates.

    Each line has its likeliest sense and the confidence in it. A question mark means that the label is not accepted.
    """
    from store.database import open_database
    from store.nouns import get_noun
    from tagging.exports.jsonl import json_line
    from tagging.words import harvested_words
    from tagging.workbench.concordance import Filter, choose_lines, load_lines, sort_lines
    from tagging.workbench.kwic import collocate_records, collocate_rows, concordance_rows, line_record

    with open_database(db) as database:
        noun = get_noun(database, *harvested_words(database, [word]))
        lines = load_lines(database, noun)
    chosen = choose_lines(noun, lines, Filter(senses or (), least, most, accepted, source, pattern))
    if collocates:
        records = collocate_records(noun, lines, chosen, limit or 10)
        rows = collocate_rows(records)
    else:
        chosen = sort_lines(noun, chosen, sort)[:limit]
        records, rows = map(line_record, chosen), concordance_rows(chosen, ids=ids, whole=whole)
    if as_json:
        sys.stdout.buffer.writelines(map(json_line, records))
    else:
        sys.stdout.writelines(f"{row}\n" for row in rows)
    sys.stdout.flush()
    notice(f"{len(chosen):,} of {counted(len(lines), 'line')}.")
