"""Floors just under the figures of docs/accuracy.md, measured by the scorer through the installed commands."""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

FLOORS = {
    "glosses --method dfa": {"coarsewsd.accuracy": 78, "coarsewsd.precision": 96},
    "webster --method dfa": {"coarsewsd.accuracy": 68, "coarsewsd.sense_recall": 70, "coarsewsd.precision": 94},
    "glosses": {"coarsewsd.accuracy": 89.5, "senseval.accuracy": 78, "coarsewsd.precision": 97.5},
    "webster": {
        "coarsewsd.accuracy": 85.5,
        "coarsewsd.sense_recall": 82,
        "coarsewsd.precision": 96.5,
        "coarsewsd.accepted": 23,
    },
    # Another processor's rounding can change a question, and so all that follow it.
    "webster --answers 10": {"coarsewsd.open_accuracy": 91.5, "coarsewsd.precision": 97, "coarsewsd.accepted": 48},
    "wordnet": {"ALL.accuracy": 78},
    "translation": {"fr.accuracy": 66, "es.accuracy": 64},
}


@pytest.mark.slow
@pytest.mark.parametrize("run", FLOORS)
def test_accuracy_holds_its_floors(shared, encoder, need, monkeypatch, run):
    need(run != "wordnet" or Path("/usr/share/wordnet/index.sense").exists(), "Debian's WordNet packages")
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"))
    done = subprocess.run(
        [sys.executable, shared / "bench" / "score.py", *run.split()], capture_output=True, check=True
    )
    figures = json.loads(done.stdout)
    assert {name: figures[name] for name, floor in FLOORS[run].items() if figures[name] < floor} == {}
