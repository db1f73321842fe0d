"""Fit tagging/translation/weights.json: `python -m training.calibrate_translation`.

data/translations.jsonl is model-labelled, and has none of the nouns that the scorer tests. For each noun it has the
French and Spanish words that suit some Wikipedia contexts, given by id, and the Wiktionary glosses that say the same
as each Webster sense, given by digest. The figures printed are for nouns that were held out of the fit.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import typer

from dictionaries.bilingual.formats import read_bilinguals
from dictionaries.loading import read_dictionaries, save_dictionaries
from dictionaries.reading import Skipped
from harvest.corpus import harvest_corpus
from harvest.limits import Limits
from store.bilinguals import list_bilinguals, save_bilingual
from store.database import Database, open_database
from store.nouns import get_noun
from tagging.auto.weights import chance, weigh
from tagging.labels import load_labels
from tagging.run import tag_words
from tagging.settings import MethodName, Settings
from tagging.translation.alignment import SURE
from tagging.translation.choice import right_signals
from tagging.translation.glossary import WEIGHTS, Glossary, Translator
from training.regression import Sample, fit_chance, fit_choice

LABELLED = Path(__file__).parent / "data" / "translations.jsonl"
LANGUAGES = ("fr", "es")
FOLDS = 4

Record = Mapping[str, Any]
Fit = Callable[[Sequence[Sample]], dict[str, float]]


def main(data: Path = Path("../shared/data"), database: Path = Path("training/work/translations.db")) -> None:
    records = [*map(json.loads, LABELLED.read_text(encoding="utf-8").splitlines())]
    words = [record["word"] for record in records if record["uses"]]
    database.parent.mkdir(exist_ok=True)
    with open_database(database, create=True) as db:
        if not list_bilinguals(db):
            save_dictionaries(db, read_dictionaries(sorted((data / "webster" / "pg660-670").iterdir()), Skipped()))
            for limit in sorted({record["limit"] for record in records if record["uses"]}):
                chosen = [record["word"] for record in records if record.get("limit") == limit]
                harvest_corpus(db, [data / "text" / "wikipedia-en.jsonl.gz"], chosen, Limits(limit), "")
            for bilingual in read_bilinguals(sorted((data / "bilingual").glob("*.dsl.dz")), Skipped()):
                save_bilingual(db, bilingual)
        weights = {}
        for name, method in (("plain", MethodName.DFA), ("encoder", MethodName.AUTO)):
            print(name)
            tag_words(db, words, Settings(method))
            # Without the encoder, a noun that was never tagged would still be read with it.
            weights[name] = calibrate(db, [r for r in records if r["uses"] or method is MethodName.AUTO])
    WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


def calibrate(db: Database, records: Sequence[Record]) -> dict[str, dict[str, float]]:
    """Each model reads what the one before it gives."""
    weights: dict[str, dict[str, float]] = {}
    translators = [Translator(db, language) for language in LANGUAGES]
    for translator in translators:
        translator.weights = {"encoder": weights, "plain": weights}
    glossaries = [(r, g) for r in records for t in translators if (g := t.glossary(get_noun(db, r["word"])))]

    aligned = [(glossary, _pair_sample(glossary, record)) for record, glossary in glossaries if "aligned" in record]
    weights["alignment"] = fit_chance([sample for _, sample in aligned])
    _report_alignment(aligned)

    used = [(glossary, *_word_sample(db, glossary, record)) for record, glossary in glossaries if record["uses"]]
    samples = [sample for _, sample, _, _ in used]
    weights["choice"] = _fit_choice(samples)
    right = [
        sample.truth[np.arange(len(sample.truth)), weigh(sample.signals, fitted).argmax(axis=1)]
        for sample, fitted in _held_out(samples, _fit_choice)
    ]
    print(f"  contexts: {sum(map(len, right))}, right {np.concatenate(right).mean():.1%}")

    rights = [
        Sample(right_signals(g.entry, weigh(s.signals, weights["choice"]), senses, unlisted), s.truth, s.weights)
        for g, s, senses, unlisted in used
    ]
    weights["right"] = fit_chance(rights)
    return weights


def _pair_sample(glossary: Glossary, record: Record) -> Sample:
    digests = [hashlib.sha256(sense.gloss.encode()).hexdigest()[:6] for sense in glossary.entry.senses]
    senses = glossary.entry.noun.senses
    truth = np.array([[digest in record["aligned"].get(sense.id, ()) for digest in digests] for sense in senses])
    return Sample(glossary.pair_signals(), truth, np.ones(len(truth)))


def _word_sample(db: Database, glossary: Glossary, record: Record) -> tuple[Sample, np.ndarray, np.ndarray]:
    entry = glossary.entry
    suiting = {context: use[entry.language] for use in record["uses"] for context in use["contexts"]}
    labels = [label for label in load_labels(db, entry.noun) if label.context.id in suiting]
    contexts = [label.context for label in labels]
    senses, unlisted = glossary.sense_chances(contexts, labels)
    truth = np.array([[lemma in suiting[context.id] for lemma in entry.lemmas] for context in contexts])
    return Sample(glossary.word_signals(contexts, senses), truth, np.ones(len(truth))), senses, unlisted


def _fit_choice(samples: Sequence[Sample]) -> dict[str, float]:
    """Only contexts that have a right word say anything of which to choose."""
    return fit_choice([Sample(s.signals, s.truth, s.truth.any(axis=1) * 1.0) for s in samples if s.truth.any()])


def _held_out(samples: Sequence[Sample], fit: Fit) -> Iterator[tuple[Sample, dict[str, float]]]:
    """Each sample, with weights fitted without its noun. A noun's languages follow each other."""
    folds = np.arange(len(samples)) // len(LANGUAGES) % FOLDS
    fitted = [fit([s for s, own in zip(samples, folds, strict=True) if own != fold]) for fold in range(FOLDS)]
    return ((sample, fitted[fold]) for sample, fold in zip(samples, folds, strict=True))


def _report_alignment(aligned: Sequence[tuple[Glossary, Sample]]) -> None:
    """A sense is rightly aligned if the first word of its likeliest gloss is one of the words that it should have."""
    given = right = due = 0
    for (glossary, _), (sample, fitted) in zip(aligned, _held_out([s for _, s in aligned], fit_chance), strict=True):
        chances, places = chance(sample.signals, fitted), glossary.entry.places
        is_given = chances.max(axis=1) >= SURE
        is_right = ((sample.truth @ (places > 0)) & (places[chances.argmax(axis=1)] == 1)).any(axis=1)
        given, right, due = given + is_given.sum(), right + (is_given & is_right).sum(), due + sample.truth.any(1).sum()
    print(f"  senses with a counterpart: {due}; precision {right / given:.1%}, recall {right / due:.1%}")


if __name__ == "__main__":
    typer.run(main)
