"""What a user can choose for a run. Light to import, since the commands' options name it."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum

from store.database import Database
from store.predictions import load_run
from tagging.window import DEFAULT_WIDTH

# Confidence is calibrated; docs/accuracy.md says how often labels from here up are right.
DEFAULT_THRESHOLD = 0.9


class MethodName(StrEnum):
    LESK = "lesk"
    BAYES = "bayes"
    LSA = "lsa"
    DFA = "dfa"
    AUTO = "auto"


class Comparison(StrEnum):
    """How LSA compares a context with a sense's training texts (Davis, chapter 2)."""

    AVERAGE = "average"
    NEAREST = "nearest"


@dataclass(frozen=True)
class Settings:
    method: MethodName = MethodName.AUTO
    window: int = DEFAULT_WIDTH
    threshold: float = DEFAULT_THRESHOLD
    comparison: Comparison = Comparison.AVERAGE

    def to_json(self) -> str:
        return json.dumps(asdict(self))


def last_settings(db: Database, word: str) -> Settings:
    """The settings that `word` was last tagged with, or the defaults if it never was."""
    run = load_run(db, word)
    if run is None:
        return Settings()
    saved = json.loads(run.settings)
    return Settings(MethodName(saved["method"]), saved["window"], saved["threshold"], Comparison(saved["comparison"]))
