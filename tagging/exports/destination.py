"""Where an export goes: standard output, or a file that is replaced only once the export is complete."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from store.errors import InputError
from tagging.exports import Format

if TYPE_CHECKING:
    from tagging.lexicon import Headword

_KEY_LINE = re.compile(rb"(?:(?!-----)[^\0\s]+(?:[ \t]+[^\0\s]+)+)?\s*")
_SQLITE = b"SQLite format 3\0"


@contextmanager
def open_export(path: Path | None, format: Format | None = None) -> "Iterator[Callable[[Iterable[Headword]], None]]":
    """A function that writes a lexicon to `path`, and its key beside that if the format has one."""
    chosen = format or Format.of(path)
    is_file = path is not None and str(path) != "-" and (path.is_file() or not path.exists())
    key_path = chosen.key_beside(path) if path and is_file else None
    if chosen is Format.UNIFIED and not key_path:
        raise InputError("This format keeps its labels in a second file. Name the first, as in -o sample.data.xml.")
    if path and key_path == path:
        raise InputError(f"{path} is where the key goes. Give --output the name of the XML file.")
    if key_path and key_path.is_file():  # the user did not name it, and other programs use the ending .key too
        with key_path.open("rb") as old:
            if not _KEY_LINE.fullmatch(old.readline(4096)):
                raise InputError(f"The key would replace {key_path}, which is something else. Choose another --output.")
    with ExitStack() as stack:
        key = stack.enter_context(open_destination(key_path)) if key_path else None
        out = stack.enter_context(open_destination(path))
        yield lambda headwords: chosen.write(headwords, out, key)


@contextmanager
def open_destination(path: Path | None) -> Iterator[BinaryIO]:
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
        with path.open("wb") as out:
            yield out
    else:
        _check(path)
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
        try:
            with draft.open("xb") as out:
                if target.exists():
                    shutil.copymode(target, draft)
                yield out
                out.flush()
                os.fsync(out.fileno())
            _check(path)  # a build may have made its database there meanwhile
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _check(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.exists():
        with path.open("rb") as old:
            if old.read(len(_SQLITE)) == _SQLITE:
                raise InputError(f"{path} is a database, and an export would destroy it. Choose another --output.")
