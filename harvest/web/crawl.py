"""Which pages of the open web are read: those of a list, or those of a site. Each is fetched once and kept."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from dictionaries.files import read_text
from dictionaries.rows import split_rows
from harvest.addresses import Reach, host_and_port, site_of, typed_address
from harvest.formats.table import find_header
from harvest.terminal import progress
from harvest.web.fetching import Fetcher, Manners
from store.database import Database
from store.errors import InputError
from store.web import Fetched, Kind, load_failures, load_page, save_page

_NOT_PAGES = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|css|js|json|pdf|docx?|xlsx?|pptx?|epub|zip|gz|exe|dmg|mp[34]|ogg|webm|rss)$",
    re.IGNORECASE,
)
_LOOKS_LIKE_ADDRESS = re.compile(r"\w+://\S+|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:[:/]\S*)?", re.IGNORECASE)


class Crawl:
    """With `retry`, pages that failed are asked for again; with `refresh`, all are."""

    def __init__(self, db: Database, reach: Reach, manners: Manners, *, retry: bool, refresh: bool) -> None:
        self._db = db
        self._reach = reach
        self._stale = set(Kind) if refresh else {Kind.FAILURE} if retry else set()
        failures = sorted(load_failures(db), key=lambda failure: failure.not_before)
        self._fetcher = Fetcher(reach, manners, {site_of(failure.address): failure.not_before for failure in failures})
        self.seen: dict[str, Kind] = {}
        self.failures: dict[str, str] = {}
        self.fetched = 0
        self.is_cut_short = False
        """A site had more pages than were allowed."""

    def pages(self, urls: Iterable[str]) -> Iterator[Fetched]:
        """Each page in the order of `urls`, once all are in the database."""
        urls = [*dict.fromkeys(urls)]
        missing = [url for url in urls if url not in self.seen and self._is_missing(url)]
        with closing(self._fetcher.fetch(missing)) as results:
            for result in progress(results, "Fetching pages", len(missing)):
                save_page(self._db, result, named=self._reach.names(*host_and_port(result.url)))
                self.fetched += 1
        for url in urls:
            if page := load_page(self._db, url):
                self.seen[url] = page.kind
                if page.kind is Kind.FAILURE:
                    self.failures[url] = page.reason
                yield page

    def walk(self, listed: Sequence[str], sites: Sequence[str], depth: int, most: int) -> Iterator[Fetched]:
        """The `listed` pages, and up to `most` of each site, breadth first. No link leads out of its site."""
        # The links that may still be followed from each page. A sitemap's pages are read for their text alone.
        level = dict.fromkeys(listed, -1) | dict.fromkeys(sites, depth)
        known, counts = {*level}, Counter(map(site_of, sites))
        while level:
            following = {}
            for page in self.pages(level):
                yield page
                site, left = site_of(page.document.source), level[page.url]
                known.add(page.document.source)
                if left < (page.kind is Kind.PAGE) or (page.url not in sites and site != site_of(page.url)):
                    continue
                for link in page.links:
                    is_file = page.kind is not Kind.INDEX and _NOT_PAGES.search(urlsplit(link).path)
                    if link in known or site_of(link) != site or is_file:
                        continue
                    if counts[site] >= most:
                        self.is_cut_short = True
                        break
                    counts[site] += 1
                    known.add(link)
                    following[link] = -1 if page.kind is Kind.SITEMAP else left - 1
            level = following

    def _is_missing(self, url: str) -> bool:
        page = load_page(self._db, url)
        return page is None or page.kind in self._stale


def read_url_list(path: Path) -> list[str]:
    """One address a line, or a table with a column "url". A title above them and lines with # are passed over."""
    lines = read_text(path).replace("\u200b", "").split("\n")
    if header := find_header(lines, "url"):
        rows = split_rows(lines[header.line :], header.separator, header.line, path)
        cells = [(number, "".join(row[header.position : header.position + 1])) for number, row in rows]
    else:
        cells = [*enumerate(lines, 1)]
    urls: list[str] = []
    for number, cell in cells:
        first = "".join(cell.split()[:1]).strip("\"'<>,;\ufeff")
        if not first or first.startswith("#") or first.lower() == "url":
            continue
        if _LOOKS_LIKE_ADDRESS.fullmatch(first):
            try:
                urls.append(typed_address(cell.strip() if header else first))
            except InputError as error:
                raise InputError(f"{path}, line {number}: {error}") from error
        elif urls:
            raise InputError(f'{path}, line {number}: "{first[:80]}" is no web address. Put one on each line.')
    if not urls:
        raise InputError(f"{path} has no web address. Put one on each line, such as https://example.org/page.")
    return urls
