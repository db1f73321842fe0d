"""The wheel holds all that the commands need, and the source asks for nothing undeclared or particular to POSIX."""

import ast
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PACKAGES = ("store", "dictionaries", "harvest", "tagging")
FILES = [path for package in PACKAGES for path in (ROOT / package).rglob("*.*") if "__pycache__" not in path.parts]


@pytest.fixture(scope="module")
def imported():
    trees = (ast.parse(path.read_bytes()) for path in FILES if path.suffix == ".py")
    nodes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    return {(getattr(node, "module", None) or alias.name).partition(".")[0] for node in nodes for alias in node.names}


def test_the_declared_libraries_are_those_that_are_imported(imported):
    providers = packages_distributions()
    used = {providers[name][0] for name in imported - sys.stdlib_module_names - {*PACKAGES}}
    declared = {re.match(r"[\w-]+", requirement)[0] for requirement in PROJECT["dependencies"]}
    assert {name.lower().replace("_", "-") for name in used} == declared


def test_no_module_is_imported_that_windows_lacks(imported):
    assert not imported & {"curses", "fcntl", "grp", "posix", "pty", "pwd", "readline", "resource", "termios", "tty"}


def test_the_wheel_builds_a_lexicon_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        assert {*archive.namelist()} >= {path.relative_to(ROOT).as_posix() for path in FILES}
        archive.extractall(tmp_path / "site")
    # Python finds these packages before the checkout's. A file opened in the locale's encoding is an error.
    options = ["-X", "warn_default_encoding", *(f"-Werror::EncodingWarning:{name}" for name in modules())]
    program = "import sys, tagging.cli; print(tagging.cli.__file__, file=sys.stderr); tagging.cli.main()"
    done = subprocess.run(
        [sys.executable, *options, "-c", program, "build", "--starter", "bat", "--method", "dfa", "--to", "fr"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path / "site"), "SENSEMILL_DB": "lexicon.db"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert str(tmp_path / "site") in done.stderr
    assert "chauve-souris" in done.stdout


def modules():
    return [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in FILES if path.suffix == ".py"]


@pytest.mark.parametrize(("program", "typed", "offered"), [("tag", "rev", "review"), ("harvest", "mrd --la", "--lang")])
def test_version_and_completion(cli, program, typed, offered):
    assert cli(program, "--version").stdout == f"sensemill {PROJECT['version']}\n"
    request = {f"_{program.upper()}_COMPLETE": "complete_bash", "COMP_WORDS": f"{program} {typed}"}
    assert cli(program, env={**request, "COMP_CWORD": str(len(typed.split()))}).stdout.split() == [offered]


@pytest.mark.parametrize(("program", "package"), [("harvest", "harvest"), ("tag", "tagging")])
def test_help_lists_every_command_in_the_order_of_the_work(nothing, program, package):
    listed = re.findall(r"^  ([a-z]+)  ", nothing.run(f"{program} --help").stdout, re.MULTILINE)
    assert sorted(listed) == sorted(path.stem for path in (ROOT / package / "commands").glob("[a-z]*.py"))
    stages = ["mrd", "web", "status"] if program == "harvest" else ["run", "review", "edit", "export"]
    assert [name for name in listed if name in stages] == stages


@pytest.mark.parametrize(
    ("package", "command"), [("harvest", "status"), ("tagging", "senses bat"), ("tagging", "export --format jsonl")]
)
def test_a_quick_command_imports_no_heavy_library(lexicon, package, command):
    program = f"import atexit, sys, {package}.cli as cli; atexit.register(lambda: print(*sys.modules)); cli.main()"
    arguments = [sys.executable, "-c", program, *command.split(), "--db", lexicon.copy().db]
    loaded = subprocess.run(arguments, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()[-1]
    assert not {*loaded.split()} & {"lxml", "nltk", "numpy", "requests", "rich", "scipy", "sqlite_utils"}
