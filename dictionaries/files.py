"""Opening a user's file, compressed or not, as bytes or as text."""

import bz2
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, cast

from store.errors import InputError

MAX_BYTES = 256 * 2**20
"""The most that is read into memory at once, after decompression."""
MAX_LINE_BYTES = 32 * 2**20

COMPRESSED = frozenset({".gz", ".dz", ".bz2", ".xz", ".zip"})
_DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


def plain_name(path: Path) -> Path:
    """`path` without its suffix of compression: `senses.csv` for `senses.csv.gz`."""
    return path.with_suffix("") if path.suffix.lower() in COMPRESSED else path


def open_members(path: Path) -> Iterator[tuple[Path, IO[bytes]]]:
    """The name and content of each file in a zip archive; for any other file, its own."""
    with open_bytes(path, unzip=False) as stream:
        if not _is_zip(path):
            yield plain_name(path), stream
            return
        with zipfile.ZipFile(stream) as archive:
            for member in _members(archive, path):
                with archive.open(member) as content:
                    yield path / member.filename.lstrip("/"), content


@contextmanager
def open_bytes(path: Path, *, unzip: bool = True) -> Iterator[IO[bytes]]:
    """A stream of the content of `path`, which may be gzip, bzip2, xz, or a zip archive of one file."""
    with ExitStack() as stack:
        raw = stack.enter_context(path.open("rb"))
        magic = raw.peek(6)
        stream = cast(IO[bytes], raw)
        with reporting_damage(path):
            if magic.startswith(b"\x1f\x8b"):
                stream = cast(IO[bytes], stack.enter_context(gzip.open(raw)))
            elif magic.startswith(b"BZh") and magic[4:10] == b"1AY&SY":
                stream = stack.enter_context(bz2.open(raw))
            elif magic.startswith(b"\xfd7zXZ\0"):
                stream = stack.enter_context(lzma.open(raw))
            elif unzip and magic.startswith(b"PK\3\4"):
                archive = stack.enter_context(zipfile.ZipFile(raw))
                members = _members(archive, path)
                if len(members) != 1:
                    raise InputError(f"{path} holds {len(members)} files where one is expected. Unpack it first.")
                stream = stack.enter_context(archive.open(members[0]))
            yield stream


@contextmanager
def reporting_damage(name: Path | str) -> Iterator[None]:
    """Turn a decompressor's complaint into an error that names the file."""
    try:
        yield
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.errno:  # the system's own error
            raise
        raise InputError(f"{name} is damaged or incomplete ({error}). Get it again.") from error


def read_text(path: Path) -> str:
    """The whole text of `path`, as `decode` gives it."""
    with open_bytes(path) as stream:
        return decode(read_all(stream, path), path)


def read_all(stream: IO[bytes], name: Path | str) -> bytes:
    with reporting_damage(name):
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} holds more than {MAX_BYTES >> 20} MB. Split it into smaller files.")
    return data


def decode(data: bytes, name: Path | str) -> str:
    """UTF-8, UTF-16 or UTF-32 with a byte order mark, or Windows-1252, as text with plain line feeds."""
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "iso-8859-1"]).unicode_markup or ""
    if "\0" in text:
        raise InputError(f"{name} is not a text file. Save it as plain text in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def ascii_text(data: bytes) -> str:
    """The ASCII of `data`, whatever its encoding, which is all that any format is known by."""
    return data.replace(b"\0", b"").decode("ascii", "ignore").replace("\r\n", "\n").replace("\r", "\n")


def _is_zip(path: Path) -> bool:
    return path.is_file() and zipfile.is_zipfile(path)


def _members(archive: zipfile.ZipFile, path: Path) -> list[zipfile.ZipInfo]:
    """The archive's files, less the hidden ones that macOS adds."""
    members = [m for m in archive.infolist() if not (m.is_dir() or PurePosixPath(m.filename).name.startswith("."))]
    if any(member.flag_bits & 1 for member in members):
        raise InputError(f"{path} is encrypted. Unpack it first.")
    return members
