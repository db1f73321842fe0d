"""Write docs/cli.md from the commands' own help: `python docs/generate_cli.py`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

import harvest.cli
import tagging.cli

PAGE = Path(__file__).with_name("cli.md")
OPENING = """# Command reference

Generated from `--help` by `python docs/generate_cli.py`. The database is `--db`, else `$SENSEMILL_DB`, else
`./lexicon.db`. Data goes to stdout; progress and notices go to stderr. An error is one message and a non-zero status.
`harvest --install-completion` and `tag --install-completion` set up shell completion.
"""


def list_commands() -> Iterator[tuple[str, Any]]:
    def below(name: str, command: Any) -> Iterator[tuple[str, Any]]:
        if not hasattr(command, "commands"):
            yield name, command
            return
        for word in command.list_commands(None):
            yield from below(f"{name} {word}", command.commands[word])

    yield from below("harvest", typer.main.get_command(harvest.cli.app))
    yield from below("tag", typer.main.get_command(tagging.cli.app))


def render() -> str:
    sections = [OPENING]
    for name, command in list_commands():
        text = command.get_help(typer.Context(command, info_name=name, terminal_width=110, max_content_width=110))
        sections.append(f"## {name}\n\n```\n{text}\n```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
