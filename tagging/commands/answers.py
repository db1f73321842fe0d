from pathlib import Path
from typing import Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, counted, notice
from store.errors import InputError, MissingStageError
from tagging.options import OutputOption, WordsArgument

command = typer.Typer(help="Carry people's answers from one database to another.", no_args_is_help=True)


@command.command("export")
def export(
    words: WordsArgument = None,
    annotator: Annotated[str | None, typer.Option(metavar="NAME", help="Only this person's answers.")] = None,
    output: OutputOption = None,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Write answers as JSON Lines, each with its annotator, sense and context."""
    from store.database import open_database
    from tagging.exports.destination import open_destination
    from tagging.exports.jsonl import json_line
    from tagging.teams.exchange import answer_records
    from tagging.words import harvested_words

    with open_database(db) as database, open_destination(output) as out:
        records = answer_records(database, harvested_words(database, words or ()), annotator)
        if not sum(out.write(json_line(record)) for record in records):
            whose = f' by "{annotator}"' if annotator else ""
            raise MissingStageError(f"There are no answers{whose} to export. Give some with `tag review`.")


@command.command("import")
def load(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE", help="Files that `tag answers export` wrote.")],
    db: DbOption = DEFAULT_DB,
) -> None:
    """Add another database's answers, with any contexts that this one lacks. Importing twice adds nothing."""
    from store.database import open_database
    from tagging.teams.exchange import import_answers, read_answers

    incoming = [one for path in paths for one in read_answers(path)]
    if not incoming:
        raise InputError(f"{paths[0]} holds no answers. Give a file that `tag answers export` wrote.")
    with open_database(db) as database:
        results = import_answers(database, incoming)
    for result in results:
        others = {"already here": result.known, "undone": result.undone, "on new contexts": result.contexts}
        details = "".join(f", {count:,} {what}" for what, count in others.items() if count)
        notice(f"{result.word}: {counted(result.new, 'new answer')}{details}")
    if any(result.new or result.undone for result in results):
        notice("`tag run` learns from them; `tag agreement` compares annotators.")
