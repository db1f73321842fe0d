"""The `harvest` command. Each subcommand imports its heavy libraries only when it runs."""

from harvest.commands import corpus, mrd, remove, sources, status, translations, use, web
from harvest.terminal import make_app, run_app

COMMANDS = (mrd, use, web, corpus, translations, status, sources, remove)
"""In the order of the work, as `--help` lists them."""

app = make_app("Load dictionaries, and gather contexts for their nouns from the web or a corpus.", COMMANDS)


def main() -> None:
    run_app(app)
