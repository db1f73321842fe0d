"""Removing a source: a file, a folder, a site, a part of a site, or one document."""

import re
from collections.abc import Callable
from pathlib import Path

from harvest.addresses import site_of, web_address
from store.database import Database
from store.errors import InputError
from store.sources import Removal, plan_removal, remove

_SCHEME = re.compile(r"https?://(?:www\.)?", re.IGNORECASE)


def remove_source(db: Database, source: str, confirm: Callable[[Removal], bool]) -> Removal | None:
    """`confirm` is asked only if people's work would go too. None if it says no."""
    is_meant = covering(source)
    shown = plan_removal(db, is_meant)
    if not shown:
        raise InputError(f'Nothing came from "{source}". `harvest sources` lists the sources.')
    if (shown.answers or shown.picks) and not confirm(shown):
        return None
    with db.transaction():  # the question was asked outside it, so that no reviewer had to wait
        removal = plan_removal(db, is_meant)
        if removal.answers > shown.answers or removal.picks > shown.picks:
            raise InputError(f'Someone has just answered on contexts from "{source}". Run the command again.')
        remove(db, removal)
    return removal


def covering(source: str) -> Callable[[str], bool]:
    """A test of whether a path or an address is `source` or lies within it."""
    if not source.strip():
        raise InputError("Name the source to remove. `harvest sources` lists them.")
    path = Path(source).resolve().as_posix()
    is_path = source.startswith((".", "/")) or Path(source).exists()
    url = None if is_path else web_address(source if "://" in source else f"https://{source}")
    places = [_SCHEME.sub("", address, 1) for address in (source, url) if address and site_of(address)]

    def is_meant(location: str) -> bool:
        if site_of(location):
            return any(_within(_SCHEME.sub("", location, 1), place, "/?#") for place in places)
        return _within(location, path, "/") or (location == source and not is_path)

    return is_meant


def _within(location: str, place: str, separators: str) -> bool:
    place = place.rstrip("/")
    return location.startswith(place) and location[len(place) : len(place) + 1] in separators
