"""Recognising a line that a site repeats from page to page, such as a note under every article."""

from collections import defaultdict
from zlib import crc32

COPY = 0.8
"""Pages that have this much of the shortest one in common show one article, and their lines are no furniture."""
MOST_SITES = 100

Lines = frozenset[int]


def page_lines(body: str) -> Lines:
    return frozenset(crc32(line.encode()) for line in body.split("\n\n"))


class Repeats:
    """For each context and site: the lines that all its pages share, and how many the shortest has.

    Neither depends on the order in which the pages come.
    """

    def __init__(self) -> None:
        self._seen: defaultdict[str, dict[str, tuple[Lines, int]]] = defaultdict(dict)

    def note(self, context: str, site: str, lines: Lines) -> None:
        sites = self._seen[context]
        if site in sites:
            shared, shortest = sites[site]
            sites[site] = shared & lines, min(shortest, len(lines))
        elif len(sites) < MOST_SITES:
            sites[site] = lines, len(lines)

    def __contains__(self, context: str) -> bool:
        return any(0 < len(shared) < COPY * shortest for shared, shortest in self._seen.get(context, {}).values())

    def forget_beyond(self, last: str) -> None:
        self._seen = defaultdict(dict, {context: sites for context, sites in self._seen.items() if context <= last})
