"""Where an export goes: standard output, or a file that is replaced only once the export is complete."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from store.errors import InputError

_SQLITE = b"SQLite format 3\0"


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
