"""Commands forked from one warm process, and a small lexicon for them to work on."""

import itertools
import json
import os
import shlex
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from dictionaries.starter import FOLDER, starter_sentences

UNREPEATABLE = {"given_at", "made_at", "fetched_at", "applied_at", "answers.key"}


class Child:
    def __init__(self, line, request, stdout=None):
        self._line = line
        (child_in, keys), (output, child_out), (errors, child_err) = os.pipe(), os.pipe(), os.pipe()
        socket.send_fds(line, [json.dumps(request).encode()], [child_in, stdout or child_out, child_err])
        self.pid = int(line.recv(100))
        for descriptor in (child_in, child_out, child_err):
            os.close(descriptor)
        self.stdin = os.fdopen(keys, "wb", buffering=0)
        self.stdout, self.stderr = (os.fdopen(pipe, encoding="utf-8") for pipe in (output, errors))

    def ask(self):
        """The next question of a review."""
        return json.loads(self.stdout.readline() or pytest.fail(self.finish(None).stderr))

    def tell(self, *lines):
        self.stdin.write("".join(f"{line}\n" for line in lines).encode())

    def finish(self, status=0):
        """Checks the status, unless that is None."""
        self.stdin.close()
        with self.stdout, self.stderr:
            done = SimpleNamespace(stdout=self.stdout.read(), stderr=self.stderr.read())
        self._line.send(json.dumps({"wait": self.pid}).encode())
        done.status = int(self._line.recv(100))
        assert "Traceback" not in done.stderr, done.stderr
        assert status in (None, done.status), done.stderr
        return done


class Folder:
    """A working directory, with its lexicon.db."""

    def __init__(self, path, line, names):
        self.path, self.db, self._line, self._names = path, path / "lexicon.db", line, names

    def copy(self):
        return Folder(shutil.copytree(self.path, self.path.with_name(next(self._names))), self._line, self._names)

    def start(self, command, *, env=None, file_size=None, bound=False, count_in=None, stdout=None, **watch):
        if bound and os.geteuid() == 0 and sys.platform != "linux":
            pytest.skip("permissions do not bind root")
        request = {"arguments": shlex.split(command), "folder": str(self.path), "env": env or {}, "watch": watch}
        request |= {"file_size": file_size, "bound_by_permissions": bound, "count_in": count_in and str(count_in)}
        return Child(self._line, request, stdout)

    def run(self, command, replies=(), status=0, **options):
        child = self.start(command, **options)
        with suppress(BrokenPipeError):  # it may have been killed already
            child.tell(*replies)
        return child.finish(status)

    def files(self):
        return {path.name: path.read_bytes() for path in self.path.iterdir()}

    def rows(self, *, exact=False):
        """The rows of each table that has any, after SQLite's checks. Times and random keys only if `exact`.

        They are read from a copy, so that recovering from a crash is left to the next command.
        """
        found, copy = {}, self.copy()
        for path in copy.path.glob("*.db"):
            with closing(sqlite3.connect(path)) as db:
                assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                assert db.execute("PRAGMA foreign_key_check").fetchall() == []
                tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB '*sqlite_*'"
                for (table,) in db.execute(tables).fetchall():
                    columns = [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
                    kept = [c for c in columns if exact or not {c, f"{table}.{c}"} & UNREPEATABLE]
                    if rows := set(db.execute(f"SELECT {', '.join(kept)} FROM {table}")):
                        found[table if path == copy.db else f"{path.stem}.{table}"] = rows
        shutil.rmtree(copy.path)
        return found


@pytest.fixture(scope="session")
def nothing(tmp_path_factory):
    """An empty folder, with the input files in `../in`. Tests work on copies."""
    if not hasattr(os, "fork"):
        pytest.skip("needs fork")
    root = tmp_path_factory.mktemp("promises")
    for name in ("in", "nothing"):
        (root / name).mkdir()
    write_inputs(root / "in")
    env = {name: value for name, value in os.environ.items() if not name.startswith(("SENSEMILL_", "PYTHONUNBUF"))}
    env |= {"HF_HUB_OFFLINE": "1", "SENSEMILL_ANNOTATOR": "ann", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    ours, theirs = socket.socketpair()
    command = [sys.executable, Path(__file__).with_name("forker.py"), str(theirs.fileno())]
    with subprocess.Popen(command, env=env, pass_fds=[theirs.fileno()]) as forker, ours:
        theirs.close()
        yield Folder(root / "nothing", ours, map(str, itertools.count()))
        forker.terminate()


@pytest.fixture(scope="session")
def lexicon(nothing):
    """Two dictionaries, and labelled contexts of two nouns, with a few answers and an edit. Tests work on copies."""
    folder = nothing.copy()
    folder.run("harvest mrd ../in/senses.tsv ../in/other.csv")
    folder.run("harvest corpus ../in/bat.txt ../in/bank.txt -w bat -w bank --per-document 99")
    folder.run("tag run --method dfa")
    folder.run("tag review bat --json", ["bat.animal", "none"])
    folder.run("tag edit reword bank bank.river 'the side of a river'")
    colleague = folder.copy()
    colleague.run("tag review bank --json --annotator bo", ["bank.money", "bank.river", "junk"])
    colleague.run("tag answers export -o ../in/answers.jsonl")
    return folder


def write_inputs(folder):
    shutil.copy(FOLDER / "senses.tsv", folder)
    senses = (folder / "senses.tsv").read_text(encoding="utf-8")
    (folder / "revised.tsv").write_text(senses.replace("leathery", "thin"), encoding="utf-8")
    (folder / "other.csv").write_text("word,definition\nbat,a club\nbat,a night flier\nmole,a spy\n")
    (folder / "fr.csv").write_text("word,translation,definition\nbat,batte,a club\nbank,rive,side of a river\n")
    for word in ("bat", "bank", "crane"):
        sentences = [sentence for sentence in starter_sentences() if f" {word}" in sentence]
        (folder / f"{word}.txt").write_text("\n\n".join(sentences), encoding="utf-8")
    record = {"word": "bat", "start": 4, "end": 7, "sense": "bat.animal"}
    records = [{**record, "id": f"r{n}", "text": f"The bat left cave {n} at dusk."} for n in range(20)]
    (folder / "located.jsonl").write_text("".join(f"{json.dumps(record)}\n" for record in records))
