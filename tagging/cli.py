"""The `tag` command. Each subcommand imports its heavy libraries only when it runs."""

from harvest.terminal import make_app, run_app
from tagging.commands import (
    agreement,
    align,
    answers,
    build,
    discover,
    edit,
    evaluate,
    examples,
    explain,
    export,
    report,
    review,
    run,
    senses,
    show,
    text,
    translate,
)

COMMANDS = (
    *(build, senses, run, review, discover, edit),
    *(show, examples, explain, evaluate, agreement, answers),
    *(text, align, translate, export, report),
)
"""In the order of the work, as `--help` lists them."""

app = make_app("Label contexts with senses, review the labels, and export a lexicon.", COMMANDS)


def main() -> None:
    run_app(app)
