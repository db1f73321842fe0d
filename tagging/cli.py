"""The `tag` command. Each subcommand imports its heavy libraries only when it runs."""

from harvest.terminal import make_app, run_app

app = make_app("Label contexts with senses, review the labels, and export a lexicon.")


def main() -> None:
    run_app(app)
