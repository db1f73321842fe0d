"""How many of Apertium's Spanish nouns `tag translate` fixes and breaks: `python benchmarks/repair.py`.

Needs Debian's apertium-eng-spa. A noun is right if the line has a word that a translator chose for it (SemEval-2010
task 3), in the singular or the plural. Only the installed commands are used.
"""

import gzip
import json
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from tagging.translation.inflection import plural_of


def main(
    data: Path = Path("../shared/data"),
    gold: Annotated[Path | None, typer.Option(help="Another gold file of the same shape.")] = None,
    db: Annotated[Path | None, typer.Option(help="A lexicon to use, in place of Webster and Wiktionary alone.")] = None,
) -> None:
    contexts = json.loads(gzip.decompress((gold or data / "gold" / "translation-choice.json.gz").read_bytes()))["es"]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "source.txt")
        source.write_text("".join(f"{context['text']}\n" for context in contexts), encoding="utf-8")
        if db is None:
            db = Path(folder, "lexicon.db")
            _run("harvest", "mrd", *sorted((data / "webster" / "pg660-670").iterdir()), "--db", db)
            _run("harvest", "translations", data / "bilingual" / "en-es-enwiktionary.dsl.dz", "--db", db)
        output = _run("tag", "translate", source, "--apertium", "--to", "es", "--json", "--db", db)
    print(json.dumps(score(contexts, [json.loads(line) for line in output.split("\n") if line])))


def score(contexts: list[dict[str, Any]], repairs: list[dict[str, Any]]) -> dict[str, float]:
    outcomes = Counter(
        (is_right(repair["original"], context["gold"]), is_right(repair["text"], context["gold"]))
        for context, repair in zip(contexts, repairs, strict=True)
    )
    fixed, broken, kept = outcomes[False, True], outcomes[True, False], outcomes[True, True]
    return {
        "nouns": len(contexts),
        "right_before": kept + broken,
        "right_after": kept + fixed,
        "fixed": fixed,
        "broken": broken,
        "percent_of_wrong_fixed": round(100 * fixed / max(1, fixed + outcomes[False, False]), 1),
        "changes_to_any_noun": sum(len(repair["changes"]) for repair in repairs),
    }


def is_right(text: str, lemmas: list[str]) -> bool:
    forms = (form for lemma in lemmas for form in (lemma, plural_of(lemma, "es")) if form)
    return any(re.search(rf"\b{re.escape(form)}\b", text, re.IGNORECASE) for form in forms)


def _run(*command: object) -> str:
    done = subprocess.run([*map(str, command)], capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout


if __name__ == "__main__":
    typer.run(main)
