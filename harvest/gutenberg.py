"""Getting Webster 1913 from a mirror of Project Gutenberg, whose own site admits no programs."""

from pathlib import Path

from harvest.terminal import notice
from store.errors import NetworkError

MIRROR = "https://gutenberg.pglaf.org"
WEBSTER = "cache/epub/29765/pg29765.txt"


def cached_webster(mirror: str = MIRROR) -> Path:
    """The path of Gutenberg #29765 in the user's cache, downloaded if it is not there."""
    from platformdirs import user_cache_path

    from harvest.http import download

    path = user_cache_path("sensemill", appauthor=False) / Path(WEBSTER).name
    if path.exists():
        return path
    url = f"{mirror.rstrip('/')}/{WEBSTER}"
    unchecked = path.with_suffix(".part")
    notice(f"Downloading Webster 1913 (about 29 MB) from {url} to {path}")
    try:
        download(url, unchecked)
        # A mirror's error page, or a transfer cut short, must not stay in the cache.
        if b"*** END" not in unchecked.read_bytes():
            raise NetworkError(f"{url} did not give the complete dictionary.")
        unchecked.replace(path)
    except NetworkError as error:
        raise NetworkError(
            f"{error} Name another --mirror, or save the plain text from https://www.gutenberg.org/ebooks/29765 "
            "and run `harvest mrd FILE`."
        ) from error
    finally:
        unchecked.unlink(missing_ok=True)
    return path
