"""Figures in columns, as plain text."""

from collections.abc import Sequence

from harvest.terminal import printable


def table(rows: Sequence[Sequence[str]], *, note: bool = False) -> str:
    """A name and right-aligned figures on each line; with `note`, the last cell is running text."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    widths[-1] = 0 if note else widths[-1]
    lines = ("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows)
    return "\n".join(printable(line.rstrip()) for line in lines)


def percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}"
