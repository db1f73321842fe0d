"""The subcommands of `tag`, one a file."""
