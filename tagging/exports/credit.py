"""What a licence asks an export to say of an example or a definition, beside its source."""

import re
from collections.abc import Collection, Iterable

from store.errors import InputError
from store.records import Document, Sense

CHANGES = "Each example is one sentence cut from its source, with markup and footnote marks removed and a sense added."
UNKNOWN = "unknown"

_CREATIVE_COMMONS = re.compile(r"CC[ -](BY(?:-NC)?(?:-SA|-ND)?)[ -](\d\.\d)", re.IGNORECASE)


def licence_link(licence: str) -> str | None:
    """The address of a licence that is given by its address or by a Creative Commons short name."""
    if link := re.search(r"https?://[^\s)>]+", licence):
        return link[0]
    if name := _CREATIVE_COMMONS.search(licence):
        return f"https://creativecommons.org/licenses/{name[1].lower()}/{name[2]}/"
    return None


def credit_line(work: Document | Sense) -> str:
    """Source and licence together, for a format that has one field for both."""
    return f"{work.source} (licence: {work.licence or UNKNOWN})"


def linked_credit(work: Document | Sense) -> str:
    """`credit_line`, with the licence's address if it has one."""
    link = licence_link(work.licence)
    return credit_line(work) + (f" {link}" if link and link not in work.licence else "")


def definition_credit(sense: Sense | None) -> str | None:
    return linked_credit(sense) if sense and sense.source else None


def matching_licences(wanted: Iterable[str], stored: Collection[str]) -> set[str]:
    """The `stored` licences that `wanted` name, with or without a version. "CC BY" does not name "CC BY-NC 4.0"."""
    found: set[str] = set()
    for name in wanted:
        pattern = re.compile(rf"{re.escape(_plain(name))}(?: v?\d.*)?")
        found |= {licence for licence in stored if pattern.fullmatch(_plain(licence or UNKNOWN))}
    if not found:
        listed = "; ".join(licence or UNKNOWN for licence in stored)
        raise InputError(f"No document has that licence. Choose --licence among: {listed}.")
    return found


def _plain(licence: str) -> str:
    """Lower-case words, and the short name for a Creative Commons licence that is given by its address."""
    if address := re.search(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)", licence):
        licence = f"cc {address[1]} {address[2]}"
    return " ".join(re.findall(r"[\w.]+", licence.lower()))
