import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, notice
from store.errors import InputError


def command(
    text: Annotated[
        list[str] | None,
        typer.Argument(metavar="TEXT|FILE", help="A text, or the file that holds it; by default standard input."),
    ] = None,
    words: Annotated[
        list[str] | None, typer.Option("--word", "-w", metavar="WORD", help="Label only this noun. Repeatable.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line for each noun.")] = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Label every known ambiguous noun of a text, without storing it.

    A noun that has been harvested and reviewed is labelled with what was learnt from that.
    """
    from store.database import open_database
    from tagging.exports.jsonl import json_line, label_record
    from tagging.listing import tagged_lines
    from tagging.text import tag_text

    with open_database(db) as database:
        tagged = tag_text(database, _read(text or ["-"]), words or ())
    if not tagged:
        notice(f"The text has no {' or '.join(words) if words else 'known ambiguous word'} as a noun.")
    elif as_json:
        sys.stdout.buffer.writelines(
            json_line(label_record(label) | {"offset": found.start}) for found, label in tagged
        )
    else:
        print("\n".join(tagged_lines([label for _, label in tagged])))


def _read(arguments: list[str]) -> str:
    from dictionaries.files import decode, read_all, read_text

    if arguments == ["-"]:
        if sys.stdin.isatty():
            notice("Type or paste a text, and end it with Ctrl-D (Ctrl-Z on Windows).")
        return decode(read_all(sys.stdin.buffer, "Standard input"), "Standard input")
    # Unlike Path.is_file, this one takes a sentence that is too long for a file's name.
    if all(map(os.path.isfile, arguments)) or all(re.fullmatch(r"\S*[\\/]\S*|\S+\.[a-z]{2,5}", a) for a in arguments):
        return "\n\n".join(read_text(Path(argument)) for argument in arguments)
    text = " ".join(arguments)
    if re.search("[\ud800-\udfff]", text):
        raise InputError("The text is not in the terminal's encoding. Put it in a file and name that.")
    return text
