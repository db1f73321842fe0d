"""The subcommands of `harvest`, one a file."""
