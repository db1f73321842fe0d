from harvest.terminal import DEFAULT_DB, DbOption, counted, printable
from store.errors import MissingStageError
from tagging.options import JsonOption, WordsArgument


def command(words: WordsArgument = None, as_json: JsonOption = False, db: DbOption = DEFAULT_DB) -> None:
    """Measure how far annotators agree: Cohen's kappa and Krippendorff's alpha.

    Lines get a second answer from `tag review --second-pass`, or from `tag answers import`.
    """
    import json
    from dataclasses import asdict

    from store.answers import load_history
    from store.database import open_database
    from tagging.teams.agreement import measure_agreement
    from tagging.words import harvested_words

    with open_database(db) as database:
        every = (measure_agreement(w, load_history(database, w)) for w in harvested_words(database, words or ()))
        results = [result for result in every if result.lines or result.disputed]
    if not results:
        raise MissingStageError("No line has answers by two people. Add some with `tag review WORD --second-pass`.")
    if as_json:
        print(json.dumps([*map(asdict, results)], indent=2))
        return
    for result in results:
        lines = f"{counted(result.lines, 'line')} with two answers or more"
        print(printable(f"{result.word}: alpha {_figure(result.alpha)} on {lines}"))
        for pair in result.pairs:
            names = " and ".join(name or "imported" for name in pair.annotators)
            same = f"{pair.observed:.0%} the same on {counted(pair.lines, 'line')}"
            print(printable(f"  {names}: kappa {_figure(pair.kappa)}, {same}"))
        if result.disputed:
            print(printable(f"  {result.disputed:,} in dispute: `tag review {result.word} --disagreements`"))


def _figure(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.2f}"
