"""`tag run`."""

from typing import Annotated

import typer

from harvest.terminal import DEFAULT_DB, DbOption, notice, progress
from store.database import open_database
from tagging.settings import DEFAULT_THRESHOLD, Comparison, MethodName, Settings
from tagging.window import DEFAULT_WIDTH

# Past this many words, only the totals are printed.
LISTED_WORDS = 50


def command(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORD", help="By default, every word that has contexts.")
    ] = None,
    method: Annotated[
        MethodName,
        typer.Option(help="auto is the most accurate. dfa is the papers' chain, Lesk to LSA to DFA, with no model."),
    ] = MethodName.AUTO,
    window: Annotated[int, typer.Option(min=1, max=100, help="Words read on each side of the noun.")] = DEFAULT_WIDTH,
    threshold: Annotated[
        float, typer.Option(min=0, max=1, help="The confidence from which a label is accepted, and so exported.")
    ] = DEFAULT_THRESHOLD,
    comparison: Annotated[
        Comparison, typer.Option(help="LSA picks the sense whose texts lie at the least average angle, or the nearest.")
    ] = Comparison.AVERAGE,
    refit: Annotated[
        bool, typer.Option("--refit", help="Fit the LSA space anew now, not only when the contexts have doubled.")
    ] = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Label every context with a sense.

    People's answers are learnt from, and never changed. A word is skipped if its senses, contexts, answers and
    settings are as they were at its last run.
    """
    from tagging.run import tag_each
    from tagging.words import harvested_words

    settings = Settings(method, window, threshold, comparison)
    with open_database(db) as database:
        chosen = harvested_words(database, words or ())
        outcomes = [*progress(tag_each(database, chosen, settings, refit=refit), "Tagging", len(chosen))]
    if len(outcomes) <= LISTED_WORDS:
        for outcome in outcomes:
            counts = _describe(outcome.contexts, outcome.accepted, outcome.unlisted)
            notice(f"{outcome.word}: {counts}{'' if outcome.changed else ' (unchanged)'}")
    if len(outcomes) > 1:
        totals = map(sum, zip(*((o.contexts, o.accepted, o.unlisted) for o in outcomes), strict=True))
        notice(f"{len(outcomes):,} words, {sum(not o.changed for o in outcomes):,} unchanged: {_describe(*totals)}")


def _describe(contexts: int, accepted: int, unlisted: int) -> str:
    return f"{contexts:,} labelled, {accepted:,} accepted, {unlisted:,} with no listed sense"
