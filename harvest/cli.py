"""The `harvest` command. Each subcommand imports its heavy libraries only when it runs."""

from harvest.terminal import add_commands, make_app, run_app

app = make_app("Load dictionaries, and gather contexts for their nouns from the web or a corpus.")
add_commands(app, "harvest.commands")


def main() -> None:
    run_app(app)
