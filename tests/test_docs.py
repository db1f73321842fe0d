import re
from pathlib import Path

import pytest

from docs import generate_cli

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = dict(generate_cli.list_commands())


def test_the_command_reference_is_up_to_date():
    assert generate_cli.PAGE.read_text(encoding="utf-8") == generate_cli.render(), "run docs/generate_cli.py"


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_help_and_is_in_the_manual(name):
    assert COMMANDS[name].help
    assert [parameter.name for parameter in COMMANDS[name].params if not parameter.help] == []
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES if page != generate_cli.PAGE)
    assert name in manual


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere_and_the_readme_lists_it(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page == PAGES[0] or f"docs/{page.name}" in PAGES[0].read_text(encoding="utf-8")
