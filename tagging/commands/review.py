import sys
from contextlib import suppress
from typing import Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, counted, notice
from tagging.options import ANONYMOUS, AnnotatorOption, WordArgument


def command(
    word: WordArgument,
    as_json: Annotated[
        bool, typer.Option("--json", help="For programs: print a JSON question a line, read a sense id or none.")
    ] = False,
    annotator: AnnotatorOption = ANONYMOUS,
    second_pass: Annotated[
        bool, typer.Option("--second-pass", help="Answer, blind, the lines that other people have answered.")
    ] = False,
    disagreements: Annotated[
        bool, typer.Option("--disagreements", help="Rule on the lines that people answered differently.")
    ] = False,
    contexts: Annotated[
        list[str] | None, typer.Option("--context", metavar="ID", help="Answer or correct this line. Repeatable.")
    ] = None,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Answer the questions that teach most about a noun.

    Each answer is saved at once and learnt from before the next question. Stop whenever you like: the other
    contexts are labelled anew when you leave.
    """
    from store.database import open_database
    from tagging.review.session import Round, open_review

    asked = {Round.SECOND_PASS: second_pass, Round.DISAGREEMENTS: disagreements, Round.CHOSEN: bool(contexts)}
    rounds = [round for round, wanted in asked.items() if wanted] or [Round.TEACHING]
    if len(rounds) > 1:
        raise typer.BadParameter("Give only one of --second-pass, --disagreements and --context.")
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")  # type: ignore[union-attr]
    with (
        open_database(db) as database,
        open_review(database, word, annotator.strip() or ANONYMOUS, rounds[0], contexts or ()) as session,
        suppress(KeyboardInterrupt),
    ):
        if session.question is None:
            nothing = {
                Round.SECOND_PASS: f"No line of {word} has an answer by someone else and none by {annotator}.",
                Round.DISAGREEMENTS: f"No line of {word} is in dispute.",
            }
            notice(nothing.get(session.round, f"Every line of {word} has an answer."))
            return
        if as_json:
            from tagging.review.protocol import converse

            converse(session, sys.stdin, sys.stdout.buffer)
        else:
            from tagging.review.terminal import hold_review

            hold_review(session)
    notice(f"{session.noun.word}: saved {counted(session.answered, 'answer')} by {session.annotator}.")
