"""The `harvest` command. Each subcommand imports its heavy libraries only when it runs."""

from harvest.terminal import make_app, run_app

app = make_app("Load dictionaries, and gather contexts for their nouns from the web or a corpus.")


def main() -> None:
    run_app(app)
