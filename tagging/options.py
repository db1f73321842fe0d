"""Options that several subcommands of `tag` share."""

from pathlib import Path
from typing import Annotated

import typer

from tagging.exports import Format

WordArgument = Annotated[str, typer.Argument(metavar="WORD", help="The noun.")]
WordsArgument = Annotated[
    list[str] | None, typer.Argument(metavar="WORD", help="The nouns; by default all that have contexts.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", dir_okay=False, help="Write this file, replacing it only once it is complete."),
]
FormatOption = Annotated[
    Format | None,
    typer.Option("--format", case_sensitive=False, help="By default what the ending of --output names, else xml."),
]
ToOption = Annotated[
    str | None,
    typer.Option("--to", metavar="LANG", parser=str.lower, help="Add translations into this language, such as fr."),
]
ExamplesOption = Annotated[
    int | None, typer.Option("--examples", "-n", min=1, metavar="N", help="Keep the best N examples of each sense.")
]
ANONYMOUS = "anonymous"
AnnotatorOption = Annotated[
    str,
    typer.Option(
        "--annotator",
        metavar="NAME",
        envvar=["SENSEMILL_ANNOTATOR", "USER", "USERNAME"],
        show_default=False,
        help="The name that your answers carry; by default $SENSEMILL_ANNOTATOR, else your login.",
    ),
]
