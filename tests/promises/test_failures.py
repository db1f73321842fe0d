"""A full disk; a read-only, foreign, damaged or newer database; an output that cannot be written."""

import os
import random
import sqlite3
import subprocess
import sysconfig
from contextlib import closing
from pathlib import Path

import pytest

from store.database import open_database
from store.errors import DatabaseError

READERS = ["harvest status", "tag senses bat", "tag export --all", "tag show bat", "tag run --method dfa"]
LOAD = "harvest mrd ../in/senses.tsv --name again"


def alter(folder, sql):
    with closing(sqlite3.connect(folder.db)) as db:
        db.executescript(sql)


def is_one_error(done, words):
    return done.stderr.startswith("Error: ") and done.stderr.count("\n") == 1 and words in done.stderr


@pytest.mark.parametrize("room", [{"pages": 1}, {"file_size": 0}, {"file_size": 33_000}], ids=str)
@pytest.mark.parametrize("command", [LOAD, "harvest corpus ../in/crane.txt ../in/located.jsonl -w crane"])
def test_a_full_disk_changes_nothing_and_the_command_works_once_there_is_room(lexicon, command, room):
    folder, roomy = lexicon.copy(), lexicon.copy()
    alter(folder, "VACUUM")
    assert is_one_error(folder.run(command, status=1, **room), "Free some space")
    assert folder.rows(exact=True) == lexicon.rows(exact=True)
    folder.run(command)
    roomy.run(command)
    assert folder.rows() == roomy.rows()


def test_a_review_that_fills_the_disk_says_so_and_keeps_the_answers_so_far(lexicon):
    folder = lexicon.copy()
    done = folder.run("tag review bank --json", ["bank.money"] * 10, status=1, file_size=70_000)
    assert is_one_error(done, "Free some space")
    assert 0 < len(folder.rows()["answers"] - lexicon.rows()["answers"]) == len(done.stdout.splitlines()) - 1 < 10


def test_an_export_that_fills_the_disk_leaves_the_old_file(lexicon):
    folder = lexicon.copy()
    (folder.path / "out.xml").write_text("old")
    before = folder.files()
    with open_database(folder.db):  # which provides the files that reading needs
        assert is_one_error(folder.run("tag export --all -o out.xml", status=1, file_size=1000), "too large")
    assert folder.files() == before


@pytest.mark.parametrize(
    ("command", "room"),
    [
        ("tag build batt --dictionary ../in/senses.tsv --corpus ../in/bat.txt", {}),
        ("tag build bat --dictionary ../in/bat.txt --corpus ../in/bat.txt", {}),
        ("tag edit new 12", {}),
        (f"{LOAD} --db absent/lexicon.db", {}),
        (LOAD, {"pages": 1}),
        (LOAD, {"file_size": 0}),
        (LOAD, {"file_size": 50_000}),
    ],
    ids=str,
)
def test_a_failed_first_command_leaves_no_file(nothing, command, room):
    folder = nothing.copy()
    folder.run(command, status=1, **room)
    assert not [*folder.files()]


@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o755), (0o444, 0o555), (0o644, 0o555)], ids=oct)
def test_a_read_only_database_can_be_read_and_is_left_alone(lexicon, file_mode, folder_mode):
    folder, writable = lexicon.copy(), lexicon.copy()
    before = folder.files()
    folder.db.chmod(file_mode)
    folder.path.chmod(folder_mode)
    for command in READERS:
        assert folder.run(command, bound=True).stdout == writable.run(command).stdout
    assert is_one_error(folder.run(LOAD, status=1, bound=True), "read-only")
    assert is_one_error(folder.run("tag review bat --json", ["none"], status=1, bound=True), "read-only")
    assert folder.files() == before
    folder.path.chmod(0o755)


def test_a_reader_without_the_right_to_write_sees_what_is_still_in_a_writers_log(lexicon):
    folder = lexicon.copy()
    reviewer = folder.start("tag review bank --json")
    reviewer.tell("none")
    reviewer.ask(), reviewer.ask()
    for path in (*folder.path.iterdir(), folder.path):
        path.chmod(0o555)
    assert '"answers": 3' in folder.run("harvest status --json", bound=True).stdout
    folder.path.chmod(0o755)
    reviewer.finish()


def test_a_reader_without_locks_is_told_of_a_change(lexicon, monkeypatch):
    folder = lexicon.copy()
    os.utime(folder.db, (0, 0))
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with pytest.raises(DatabaseError, match="changed while it was being read"), open_database(folder.db):
        folder.run("harvest use other")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda folder: alter(folder, "PRAGMA application_id = 0"), "another program's"),
        (lambda folder: (folder.db.unlink(), alter(folder, "PRAGMA application_id = 7")), "another program's"),
        (lambda folder: alter(folder, "PRAGMA user_version = 999"), "newer sensemill"),
        (lambda folder: folder.db.write_text("word,definition\nbat,a club\n"), "not a database"),
        (lambda folder: os.truncate(folder.db, 20_000), "damaged"),
        (lambda folder: folder.db.chmod(0), "may read it"),
    ],
    ids=["foreign", "foreign and empty", "newer", "text", "cut short", "unreadable"],
)
def test_a_file_that_cannot_be_used_is_refused_untouched(lexicon, spoil, words):
    folder = lexicon.copy()
    spoil(folder)
    before = folder.db.stat().st_mtime_ns
    for command in ("harvest status", LOAD):
        done = folder.run(command, status=None, bound="read" in words)
        assert is_one_error(done, words) if done.status == 1 else done.status == 2 and "not readable" in done.stderr
    assert ([*folder.path.iterdir()], folder.db.stat().st_mtime_ns) == ([folder.db], before)


def test_a_damaged_page_gives_the_right_export_or_an_error(lexicon):
    chance, sound, noticed = random.Random(0), lexicon.db.read_bytes(), 0
    expected = lexicon.copy().run("tag export --all").stdout
    for start in chance.sample(range(0, len(sound), 4096), 12):
        folder = lexicon.copy()
        folder.db.write_bytes(sound[:start] + chance.randbytes(4096) + sound[start + 4096 :])
        done = folder.run("tag export --all", status=None)
        assert is_one_error(done, "damaged") if done.status else done.stdout == expected
        noticed += done.status
    assert noticed


def test_a_strange_error_on_a_damaged_file_is_put_down_to_the_damage(lexicon):
    folder = lexicon.copy()
    with pytest.raises(KeyError), open_database(folder.db):
        raise KeyError
    alter(folder, "PRAGMA ignore_check_constraints = ON; UPDATE predictions SET confidence = 7")
    with pytest.raises(DatabaseError, match="damaged"), open_database(folder.db):
        raise KeyError


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(DatabaseError, match=r"needs 3\.37 or later"), open_database(tmp_path / "new.db", create=True):
        pass


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("command", [*READERS[:-1], "tag export --format csv", "tag review bat --json", "tag --help"])
def test_a_closed_pipe_ends_a_command_quietly(lexicon, closed_pipe, command):
    assert not lexicon.copy().run(command, status=1, stdout=closed_pipe).stderr


@pytest.mark.parametrize(
    ("redirection", "status", "errors"),
    [("", 1, ""), (">&- <&-", 0, ""), (">/dev/full", 1, "Error: No space left on device.\n")],
)
def test_the_interpreter_adds_nothing_as_it_exits(lexicon, closed_pipe, redirection, status, errors):
    if "full" in redirection and not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    command = ["/bin/sh", "-c", f'"$0" status {redirection}', Path(sysconfig.get_path("scripts"), "harvest")]
    env = {**os.environ, "PYTHONUNBUFFERED": "", "SENSEMILL_DB": str(lexicon.copy().db)}
    done = subprocess.run(command, env=env, stdout=closed_pipe, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr) == (status, errors)
