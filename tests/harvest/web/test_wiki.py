import io

import pytest

import harvest.web.contact
from harvest.http import Client, Pace
from harvest.limits import Limits
from harvest.web.contact import operator_contact
from harvest.web.disambiguation import is_name, read_entries
from harvest.web.mediawiki import Wiki, prose
from harvest.web.queries import bare_query, sense_queries
from harvest.web.wiki import harvest_web
from store.articles import load_articles
from store.contexts import count_contexts, load_contexts, load_documents
from store.errors import NetworkError
from store.nouns import save_nouns
from store.records import Noun, Sense
from store.web import load_searches

pytest_plugins = ["tests.mediawiki"]

CRANE = Noun(
    "crane",
    (
        Sense("bird", "A kind of tall bird of the Gruidae."),
        Sense("machine", "A machine with pulleys, for lifting."),
        Sense("tube", "A siphon for casks.", usage=("obsolete",)),
    ),
)


@pytest.fixture
def gather(db, mediawiki):
    save_nouns(db, "mine", "en", [CRANE])
    return lambda *limits: harvest_web(db, ["crane"], mediawiki.endpoint, Limits(*limits), contact="", pace=Pace())[0]


def test_queries_use_living_distinctive_nouns():
    queries = sense_queries(CRANE)
    assert queries.keys() == {"bird", "machine"}
    assert queries["bird"] == ["crane bird"]
    assert "machine" in queries["machine"][0]
    assert bare_query(Noun('insource:/x/ -"y', ())) == '"insource x y"'


def test_a_disambiguation_page_gives_its_subjects_only():
    html = """<div class="toc"><ul><li><a title="Crane index">Contents</a></li></ul></div>
    <ul><li><a title="Gruidae">Gruidae</a>, birds of <a title="Marsh">marshes</a>
      <ul><li>In <a title="Japan">Japan</a>, the <a title="Red-crowned crane">tancho</a></li></ul></li>
    <li>"Crane", a song on <a title="Some Album">Some Album</a></li>
    <li><a href="/index.php?title=Crane_hall&amp;redlink=1" title="Crane hall (no page)">Crane hall</a></li></ul>
    <h2>See also</h2><ul><li><a title="Cranes (surname)">Cranes</a></li></ul>"""
    assert read_entries(html, CRANE) == {
        "Gruidae": "Gruidae, birds of marshes",
        "Red-crowned crane": "In Japan, the tancho",
        "Crane hall": "Crane hall",
    }


@pytest.mark.parametrize(
    ("title", "lead", "expected"),
    [
        ("Apple Inc.", "", True),
        ("Crane (band)", "Crane played folk music.", True),
        ("Java", "Java is an island. Most people on Java farm.", True),
        ("Crane (bird)", "Cranes are birds. The tallest crane is grey.", False),
        ("American bison", "The American bison grazes.", False),
    ],
)
def test_titles_that_are_names(title, lead, expected):
    assert is_name(title, lead) is expected


def test_prose_has_no_headings_or_back_matter():
    extract = "Lead.\nMore.\n\n== Use ==\nBody.\n== References ==\nA book.\n=== Cited ===\nAnother."
    assert prose(extract) == "Lead.\n\nMore.\n\nBody."


def test_the_contact_is_asked_for_once_and_only_at_a_terminal(monkeypatch, tmp_path):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(harvest.web.contact, "user_config_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("piped\n"))
    assert operator_contact() == ""
    monkeypatch.setattr("sys.stdin", Terminal("me@example.org\nagain\n"))
    monkeypatch.setattr("sys.stderr", Terminal())
    assert [operator_contact(), operator_contact(), operator_contact("other")] == ["me@example.org"] * 2 + ["other"]


@pytest.mark.slow
def test_a_real_wiki_gives_contexts_articles_and_searches(db, gather):
    gather()
    contexts = load_contexts(db, "crane")
    documents = {document.title: document for document in load_documents(db, contexts).values()}
    machine = documents["Crane (machine)"]
    assert machine.revision.isdigit()
    assert machine.licence.startswith("CC BY-SA 3.0 (https://")
    assert any(context.text.startswith("Dockers rely on cranes") for context in contexts)
    assert not any("second edition" in context.text or "may refer" in context.text for context in contexts)
    assert all(context.is_name for context in contexts if context.text[: context.start].endswith("Frasier "))

    articles = load_articles(db, "crane")
    assert [article.title for article in articles] == ["Blue crane", "Crane (machine)", "Crane shot"]
    assert (articles[1].url, articles[1].lead[-12:], articles[1].is_name) == (machine.source, "and pulleys.", False)
    assert any(search.sense == "machine" and machine.source in search.found for search in load_searches(db, "crane"))


@pytest.mark.slow
def test_a_small_limit_still_covers_each_meaning(db, gather):
    assert gather(12, 20, 6).contexts.nouns == 12
    contexts = load_contexts(db, "crane")
    assert {"Blue crane", "Crane (machine)"} <= {document.title for document in load_documents(db, contexts).values()}
    assert 0 < sum(context.targeted for context in contexts) <= 6


@pytest.mark.slow
def test_an_interrupted_harvest_resumes_and_nothing_is_fetched_twice(db, gather, monkeypatch):
    asked, get = [], Client.get

    def get_until_cut_off(client, url, parameters, *rest):
        if len(asked) == 10:
            asked.append("cut off")
            raise NetworkError("cut off")
        asked.append(str(parameters))
        return get(client, url, parameters, *rest)

    monkeypatch.setattr(Client, "get", get_until_cut_off)
    with pytest.raises(NetworkError):
        gather()
    assert not count_contexts(db)
    assert gather().contexts.new == count_contexts(db)["crane"]
    assert gather().contexts.new == 0
    assert len(asked) == len(set(asked))


@pytest.mark.slow
def test_titles_resolve_through_case_and_redirects(db, mediawiki):
    pages = Wiki(mediawiki.endpoint, Client(Pace()), db).resolve(
        ["hoisting crane", "crane", "No such", "Special:X", "["]
    )
    assert {title: (page.title, page.is_disambiguation) for title, page in pages.items()} == {
        "hoisting crane": ("Crane (machine)", False),
        "crane": ("Crane", True),
    }


@pytest.mark.slow
def test_the_command(db, gather, cli, mediawiki):
    done = cli("harvest", "web", "crane", "--endpoint", mediawiki.endpoint, "--pages", 2, "--list-searches")
    assert "pages read: 2" in done.stderr
    assert "crane\tbird\tcrane bird\t" in done.stdout
    assert "Did you mean" in cli("harvest", "web", "crame", "--endpoint", mediawiki.endpoint, status=1).stderr
