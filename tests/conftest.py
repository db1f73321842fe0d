"""Fixtures for every package's tests."""

import os
import subprocess
import sysconfig
from pathlib import Path

import pytest
from hypothesis import settings

from store.database import open_database

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def need():
    """`need(present, what)` skips a test on a machine that lacks something, and fails it in CI."""

    def need(present, what):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

    return need


@pytest.fixture(scope="session")
def shared(need):
    need(SHARED.is_dir(), "the real data in ../shared")
    return SHARED


@pytest.fixture
def db(tmp_path):
    """The database that `cli` works on."""
    with open_database(tmp_path / "lexicon.db", create=True) as database:
        yield database


@pytest.fixture
def cli(tmp_path):
    """`cli("harvest", "status")` runs an installed command in `tmp_path` and checks its status."""

    def cli(program, *arguments, stdin="", status=0, env=None):
        done = subprocess.run(
            [Path(sysconfig.get_path("scripts")) / program, *map(str, arguments)],
            cwd=tmp_path,
            env={**os.environ, "SENSEMILL_DB": str(tmp_path / "lexicon.db"), **(env or {})},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return cli


@pytest.fixture(scope="session")
def encoder(need):
    """For tests that need the default method at its best, and so its base model."""
    from tagging.encoder.bases import ENGLISH_BASE, NoBaseError, compiled_folder

    try:
        compiled_folder(ENGLISH_BASE)
    except NoBaseError:
        need(False, f"{ENGLISH_BASE} from the Hugging Face hub")
