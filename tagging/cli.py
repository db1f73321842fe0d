"""The `tag` command. Each subcommand imports its heavy libraries only when it runs."""

from harvest.terminal import add_commands, make_app, run_app

app = make_app("Label contexts with senses, review the labels, and export a lexicon.")
add_commands(app, "tagging.commands")


def main() -> None:
    run_app(app)
