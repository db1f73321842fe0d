"""kill -9 and Ctrl-C at seeded moments of every command that writes."""

import json
import random
import signal
from dataclasses import dataclass

import pytest

pytest_plugins = ["tests.loopback", "tests.mediawiki"]

KILLS = 5
"""For each command, which makes more than a hundred."""


@dataclass(frozen=True)
class Job:
    command: str
    first: bool = False
    """It makes the database."""
    done_once_changed: str = ""
    """For a command that would do its work twice, the table whose change shows that it is done."""
    replies: tuple[str, ...] = ()
    needs: str = ""
    """A fixture."""


JOBS = {
    "first mrd": Job("harvest mrd ../in/senses.tsv ../in/other.csv", first=True),
    "mrd again": Job("harvest mrd ../in/revised.tsv --name senses"),
    "use": Job("harvest use other"),
    "translations": Job("harvest translations ../in/fr.csv --to fr"),
    "corpus": Job("harvest corpus ../in/crane.txt ../in/located.jsonl -w crane"),
    "web": Job("harvest web crane --site {site} --delay 0"),
    "wiki": Job("harvest web crane --endpoint {wiki} --pages 2 --contact ''", needs="mediawiki"),
    "remove": Job("harvest remove ../in/bank.txt", done_once_changed="documents"),
    "run": Job("tag run --method dfa --refit --window 5"),
    "auto": Job("tag run", needs="encoder"),
    "import": Job("tag answers import ../in/answers.jsonl"),
    "pin": Job("tag examples bat --pin {context} --reject {other}"),
    "new": Job("tag edit new blog", done_once_changed="edits"),
    "add": Job("tag edit add bat 'a turn at batting' --context {context}", done_once_changed="edits"),
    "merge": Job("tag edit merge bank bank.money bank.river", done_once_changed="edits"),
    "split": Job("tag edit split bat bat.animal 'a fruit bat' --context {context}", done_once_changed="edits"),
    "hide": Job("tag edit hide bat bat.animal", done_once_changed="edits"),
    "undo": Job("tag edit undo bank", done_once_changed="edits"),
    "discover": Job("tag discover bank --all", done_once_changed="edits", replies=("a a store of blood", "q")),
    "align": Job("tag align bat bat.animal chauve-souris:f --to fr"),
    "export": Job("tag export --all -o out.xml"),
    "build": Job("tag build bat --dictionary ../in/senses.tsv --corpus ../in/bat.txt --method dfa -o out.xml", True),
    "starter": Job("tag build --starter bat --method lesk -o out.xml", first=True),
}


def mishaps(seed, writes):
    """Half strike just before a statement or a commit, and half up to two milliseconds into it."""
    chance = random.Random(seed)
    for sent in [signal.SIGKILL] * KILLS + [signal.SIGINT]:
        delay = chance.choice([0, chance.uniform(0, 0.002)]) if sent == signal.SIGKILL else 0
        yield {"signal": sent, "moment": chance.randint(1, writes), "delay": delay}


def outcome(folder):
    return folder.rows(), folder.files().get("out.xml")


@pytest.fixture(scope="module")
def exported(lexicon):
    return lexicon.copy().run("tag export bat --format jsonl --all").stdout


@pytest.fixture
def places(lexicon, exported, scripted_server):
    sentences = (lexicon.path / "../in/crane.txt").read_text(encoding="utf-8").split("\n\n")

    def page(path):
        number = int(path[1:]) if path[1:].isdigit() else 0
        text = f'<p>{" ".join(sentences[3 * number : 3 * number + 3])}</p><a href="/{(number + 1) % 3}">Next</a>'
        return (404, {}, b"") if "." in path else (200, {"Content-Type": "text/html"}, text.encode())

    lines = [*map(json.loads, exported.splitlines())]
    context, other, *_ = (line["id"] for line in lines if line["sense"] == "bat.animal" and line["origin"] == "dfa")
    return {"site": f"{scripted_server(page).url}/0", "context": context, "other": other}


@pytest.mark.parametrize("name", [pytest.param(name, marks=[pytest.mark.slow] * (name == "wiki")) for name in JOBS])
def test_a_rerun_ends_as_an_uninterrupted_run_does(name, nothing, lexicon, places, request, tmp_path):
    job = JOBS[name]
    needed = job.needs and request.getfixturevalue(job.needs)
    start = nothing if job.first else lexicon
    command = job.command.format(**places, wiki=getattr(needed, "endpoint", ""))
    before, answers = outcome(start), start.rows(exact=True).get("answers", set())
    whole = start.copy()
    whole.run(command, job.replies, count_in=tmp_path / "writes")
    assert outcome(whole) != before
    if job.done_once_changed:
        whole.run("tag run --method dfa")
    expected = outcome(whole)

    for mishap in mishaps(name, int((tmp_path / "writes").read_text())):
        folder = start.copy()
        status = 130 if mishap["signal"] == signal.SIGINT else -signal.SIGKILL
        folder.run(command, job.replies, status, **mishap)
        rows, output = outcome(folder)
        assert answers <= folder.rows(exact=True).get("answers", set()), mishap
        assert output in (None, expected[1]), mishap
        if rows.get(job.done_once_changed) == before[0].get(job.done_once_changed):
            folder.run(command, job.replies)
        if job.done_once_changed:
            folder.run("tag run --method dfa")
        assert outcome(folder) == expected, mishap


def test_a_review_keeps_each_answer_that_it_went_on_from_and_resumes(lexicon, tmp_path):
    command, replies = "tag review bank --json", ["bank.money", "bank.river", "none", "bank.money", "junk"]
    earlier, whole = len(lexicon.rows()["answers"]), lexicon.copy()
    questions = whole.run(command, replies, count_in=tmp_path / "writes").stdout.splitlines()
    writes = int((tmp_path / "writes").read_text())
    for mishap in (*mishaps("review", writes), *mishaps("review again", writes)):
        folder = lexicon.copy()
        done = folder.run(command, replies, status=None, **mishap)
        assert done.status in ([0, 130] if mishap["signal"] == signal.SIGINT else [-signal.SIGKILL])
        saved = len(folder.rows()["answers"]) - earlier
        assert saved >= len(done.stdout.splitlines()) - 1, mishap
        assert folder.run(command, replies[saved:]).stdout.splitlines() == questions[saved:], mishap
        assert folder.rows() == whole.rows(), mishap
