from typing import TYPE_CHECKING, Annotated, Any

import typer

from harvest.terminal import DEFAULT_DB, DbOption, counted, printable
from tagging.options import JsonOption, WordArgument

if TYPE_CHECKING:
    from tagging.papers.explain import Explanation

# Coefficients and centroids of later functions are only in the JSON.
SHOWN_FUNCTIONS = 4


def command(
    word: WordArgument,
    axes: Annotated[
        int, typer.Option(min=0, max=100, help="LSA axes analysed beside the ten collocates. Cantos used none.")
    ] = 10,
    reviewed: Annotated[bool, typer.Option("--reviewed", help="Analyse only labels that a person gave.")] = False,
    as_json: JsonOption = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Show how well a noun's senses can be told apart, by discriminant function analysis.

    Prints Wilks' lambda with chi-square, eigenvalues, canonical correlations, coefficients, centroids and
    cross-validated accuracy.
    """
    import json

    from store.database import open_database
    from tagging.papers.explain import explain_word

    with open_database(db) as database:
        explanation = explain_word(database, word, axes=axes, reviewed=reviewed)
    print(json.dumps(_as_json(explanation), indent=2) if as_json else "\n\n".join(_sections(explanation)))


def _as_json(found: "Explanation") -> dict[str, Any]:
    from dataclasses import asdict

    functions, names = found.functions, [variable.name for variable in found.variables]
    return {
        "word": found.word,
        "senses": [{"id": sense.id, "contexts": size} for sense, size in zip(found.senses, found.sizes, strict=True)],
        **{name: getattr(found, name) for name in ("by_people", "repeats", "outliers", "accuracy", "baseline")},
        "functions": [
            {
                **asdict(test),
                "eigenvalue": functions.eigenvalues[i],
                "canonical_correlation": functions.correlations[i],
                "coefficients": dict(zip(names, functions.coefficients[:, i], strict=True)),
                "constant": functions.constants[i],
                "centroids": {sense.id: row[i] for sense, row in zip(found.senses, functions.centroids, strict=True)},
            }
            for i, test in enumerate(functions.tests)
        ],
    }


def _sections(found: "Explanation") -> list[str]:
    from textwrap import shorten

    from tagging.listing import describe
    from tagging.tables import percent, table

    functions, total, last = found.functions, sum(found.sizes), len(found.functions.tests)
    shares = functions.eigenvalues / (functions.eigenvalues.sum() or 1)
    numbers = [str(number) for number in range(1, last + 1)]

    def figures(row: Any) -> list[str]:
        return [f"{value:.3f}" for value in row[:SHOWN_FUNCTIONS]]

    senses = [
        [sense.id, f"{size:,}", percent(size / total), shorten(describe(sense), 50, placeholder="...")]
        for sense, size in zip(found.senses, found.sizes, strict=True)
    ]
    tests = [
        [
            f"{n} through {last}" if n < last else str(n),
            *figures([t.wilks_lambda, t.chi_square]),
            str(t.df),
            f"{t.p:.3f}",
        ]
        for n, t in enumerate(functions.tests, 1)
    ]
    roots = [
        [n, f"{root:.3f}", percent(share), percent(so_far), f"{r:.3f}"]
        for n, root, share, so_far, r in zip(
            numbers, functions.eigenvalues, shares, shares.cumsum(), functions.correlations, strict=True
        )
    ]
    coefficients = [[v.name, *figures(c), v.hint] for v, c in zip(found.variables, functions.coefficients, strict=True)]
    coefficients.append(["(constant)", *figures(functions.constants), ""])
    centroids = [[sense.id, *figures(row)] for sense, row in zip(found.senses, functions.centroids, strict=True)]
    accuracy = "not measured, as there is one document" if found.accuracy is None else f"{found.accuracy:.1%}"
    verdict = f"Cross-validated accuracy: {accuracy} (commonest sense: {found.baseline:.1%})."
    if found.by_people < total:
        verdict += "\nA method's labels are analysed, so this is not their accuracy: `tag evaluate` measures that."
    return [
        printable(f"{found.word}: {total:,} contexts, {found.by_people:,} of them labelled by people. ")
        + f"Left out: {counted(found.repeats, 'repeat')}, {counted(found.outliers, 'outlier')}.",
        table([["Sense", "Contexts", "%", ""], *senses], note=True),
        table([["Test of functions", "Wilks' lambda", "Chi-square", "df", "Sig."], *tests]),
        table([["Function", "Eigenvalue", "% of variance", "Cumulative %", "Canonical correlation"], *roots]),
        table([["Coefficients", *numbers[:SHOWN_FUNCTIONS], ""], *coefficients], note=True),
        table([["Centroids", *numbers[:SHOWN_FUNCTIONS]], *centroids]),
        verdict,
    ]
