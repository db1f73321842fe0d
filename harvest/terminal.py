"""What both commands share: the database option, notices, progress and the reporting of errors."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import Annotated, TypeVar

import typer
from typer.core import TyperGroup

from store.errors import SensemillError

T = TypeVar("T")

INTERRUPTED = 130
"""The status after Ctrl-C, as Typer and the shells have it."""
DEFAULT_DB = Path("lexicon.db")
DbOption = Annotated[Path, typer.Option("--db", envvar="SENSEMILL_DB", dir_okay=False, help="The SQLite file.")]

# C0 and C1 controls but tab and line feed, and the marks that reorder text.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """`text` with a space for each character that a terminal would obey. Offsets are kept."""
    return _CONTROLS.sub(" ", text)


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def notice(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Yield `items`, with a bar on stderr when that is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import track

    yield from track(items, escape(printable(description)), total, console=Console(stderr=True), transient=True)


def make_app(summary: str, modules: Sequence[ModuleType]) -> typer.Typer:
    """A program with a subcommand for each of `modules`, in that order: its `command`, a function or a Typer group."""
    commands = {module.__name__.rpartition(".")[2]: module.command for module in modules}

    class InOrder(TyperGroup):  # Typer would list the groups last
        def list_commands(self, ctx: object) -> list[str]:
            return [*commands]

    app = typer.Typer(
        cls=InOrder, help=summary, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
    )

    @app.callback()
    def options(
        version: Annotated[
            bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
        ] = False,
    ) -> None:
        pass

    for name, command in commands.items():
        # A short help that is given is wrapped; one that Typer derives is cut off.
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, short_help=command.info.help)
        else:
            app.command(name, short_help=(command.__doc__ or "").partition("\n")[0])(command)
    return app


def run_app(app: typer.Typer) -> None:
    """Run a command, turning what a user can mend into one message and status 1."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by whatever started us
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        try:
            app()
        finally:
            _flush_output()
    except SensemillError as error:
        sys.exit(printable(f"Error: {error}"))
    except BrokenPipeError:  # as after `| head`
        sys.exit(1)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        sys.exit(printable(f"Error: {place}{error.strerror or error}."))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except ImportError as error:
        # Ctrl-C comes out of a compiled library's start-up in this guise.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            sys.exit(INTERRUPTED)
        raise


def _flush_output() -> None:
    """Left to Python's exit, a failure to write the last lines would be a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"sensemill {version('sensemill')}")
        raise typer.Exit
