"""How much a harvest takes."""

from dataclasses import dataclass

MOST = 10**9


@dataclass(frozen=True, slots=True)
class Limits:
    per_word: int = 500
    """Contexts of each word from one harvest, names included."""
    per_document: int = 20
    pages: int = 80
    """Web pages read in full for each word."""
    depth: int = 2
    """Links followed in a row from the first page of a site."""
    site_pages: int = 500


DEFAULT_LIMITS = Limits()
