"""The MediaWiki Action API: searching, and reading pages as plain text."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any
from urllib.parse import urlencode, urlsplit

from harvest.http import Client, Pace
from harvest.sampling import Text
from harvest.sentences import BACK_MATTER
from store.database import Database
from store.errors import InputError, NetworkError
from store.records import Document
from store.web import load_reply, save_reply

_TITLES_AT_ONCE, _LEADS_AT_ONCE, _RESULTS_AT_ONCE = 50, 20, 50
_MOST_CONTINUATIONS = 200  # Wikipedia refuses search offsets from 10,000
_WIKIMEDIA = re.compile(r"(?:^|\.)(?:wiki(?:[pm]edia|books|news|quote|source|versity|voyage|data)|wiktionary)\.org\.?$")
_BUSY = re.compile(rb'\s*{\s*"error":\s*{[^{]*?"code":\s*"(?:maxlag|ratelimited|[\w-]*(?:too-busy|backend)-error)"')
_HEADING = re.compile(r"^(={2,6}) *(.*?) *\1$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Page:
    id: int
    title: str
    url: str
    revision: int
    is_disambiguation: bool


def wikipedia(language: str) -> str:
    return f"https://{language}.wikipedia.org/w/api.php"


def pace_for(endpoint: str, contact: str) -> Pace:
    """Wikimedia allows 200 requests a minute with a contact and 10 without; no wiki is asked five times a second."""
    if _WIKIMEDIA.search(_host(endpoint)):
        return Pace(0.31 if contact else 6.1, rest=5)
    return Pace(0.21, rest=5)


class Wiki:
    """Every answer is kept in the database. With `refresh`, searches are asked anew, and changed pages read anew."""

    def __init__(self, endpoint: str, client: Client, db: Database, *, refresh: bool = False) -> None:
        self.endpoint = endpoint
        self._client = client
        self._db = db
        self._refresh = refresh

    def search(self, query: str, count: int) -> list[str]:
        """The titles of the best `count` articles."""
        size = str(min(count, _RESULTS_AT_ONCE))
        batches = self._query(list="search", srsearch=query, srwhat="text", srnamespace="0", srprop="", srlimit=size)
        return [*islice((hit["title"] for batch in batches for hit in batch.get("search", ())), count)]

    def resolve(self, titles: Sequence[str]) -> dict[str, Page]:
        """The article that each title leads to, unless that is none, or only a section of another."""
        titles = [title for title in dict.fromkeys(titles) if "|" not in title]
        resolved = {}
        for start in range(0, len(titles), _TITLES_AT_ONCE):
            group = titles[start : start + _TITLES_AT_ONCE]
            moves, records = {}, dict[str, dict[str, Any]]()
            for batch in self._query(
                titles="|".join(group), prop="info|pageprops", inprop="url", ppprop="disambiguation", redirects="1"
            ):
                for move in (*batch.get("normalized", ()), *batch.get("redirects", ())):
                    moves[move["from"]] = "" if move.get("tofragment") else move["to"]
                for record in batch.get("pages", ()):
                    records.setdefault(record["title"], {}).update(record)
            for title in group:
                target = title
                for _ in range(3):  # normalised, then redirected, perhaps twice
                    target = moves.get(target, target)
                if (record := records.get(target, {})).get("ns") == 0 and "pageid" in record:
                    flagged = "disambiguation" in record.get("pageprops", ())
                    resolved[title] = Page(record["pageid"], target, record["fullurl"], record["lastrevid"], flagged)
        return resolved

    def read(self, page: Page) -> Text:
        """The page's prose, without headings and back matter. The API gives only one whole page a request."""
        parameters = {"prop": "extracts|revisions", "explaintext": "1", "rvprop": "ids|timestamp"}
        reply = self._ask({"action": "query", "pageids": str(page.id), **parameters}, page.revision)
        record = reply["query"]["pages"][0]
        if "extract" not in record and not record.get("missing"):
            raise NetworkError(f"{self.endpoint} gives no plain text. Its wiki needs the TextExtracts extension.")
        revision = record.get("revisions", [{}])[0]
        date, number = revision.get("timestamp", "")[:10], str(revision.get("revid", page.revision))
        return Text(Document(page.url, page.title, date, number, self.licence), prose(record.get("extract", "")))

    def leads(self, pages: Sequence[Page]) -> dict[Page, str]:
        """The plain text before each page's first heading."""
        found: dict[int, str] = {}
        for start in range(0, len(pages), _LEADS_AT_ONCE):
            ids = "|".join(str(page.id) for page in pages[start : start + _LEADS_AT_ONCE])
            for batch in self._query(pageids=ids, prop="extracts", explaintext="1", exintro="1", exlimit="max"):
                found.update((r["pageid"], r["extract"].strip()) for r in batch.get("pages", ()) if "extract" in r)
        return {page: found[page.id] for page in pages if found.get(page.id)}

    def html(self, page: Page) -> str:
        parameters = {"action": "parse", "pageid": str(page.id), "prop": "text", "disableeditsection": "1"}
        return str(self._ask(parameters, page.revision).get("parse", {}).get("text", ""))

    @cached_property
    def licence(self) -> str:
        rights = next(self._query(meta="siteinfo", siprop="rightsinfo")).get("rightsinfo", {})
        name, url = rights.get("text") or "", re.sub("^//", "https://", rights.get("url") or "")
        return f"{name} ({url})" if name and url else name or url

    def _query(self, **parameters: str) -> Iterator[dict[str, Any]]:
        """The `query` part of each reply, asking for the next only when it is wanted."""
        continuation: dict[str, str] = {}
        for _ in range(_MOST_CONTINUATIONS):
            reply = self._ask({"action": "query", **parameters, **continuation})
            yield reply.get("query", {})
            if reply.get("continue", continuation) == continuation:
                return
            continuation = reply["continue"]

    def _ask(self, parameters: dict[str, str], revision: int | None = None) -> dict[str, Any]:
        request = f"{self.endpoint}?{urlencode(sorted(parameters.items()))}" + (f"#{revision}" if revision else "")
        kept = None if self._refresh and revision is None else load_reply(self._db, request)
        protocol = {"format": "json", "formatversion": "2", "maxlag": "5"}
        body = kept or self._client.get(self.endpoint, parameters | protocol, lambda body: bool(_BUSY.match(body)))
        try:
            reply = json.loads(body)
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict) or not reply.keys() & {"query", "parse", "error", "batchcomplete"}:
            raise NetworkError(f"{self.endpoint} does not answer as a MediaWiki does. Its address must end in api.php.")
        error = reply.get("error")
        # A page that was deleted since it was found is an empty page, or no harvest could resume past it.
        if error and not (isinstance(error, dict) and error.get("code") == "nosuchpageid"):
            reason = f"{error.get('info')} ({error.get('code')})" if isinstance(error, dict) else error
            raise NetworkError(f"{self.endpoint} refused a request: {reason}. Run the command again to resume.")
        # An extension that the wiki lacks brings only a warning. That answer must not outlive its installation.
        if kept is None and "Unrecognized value" not in str(reply.get("warnings")):
            save_reply(self._db, request, body)
        return reply


def prose(extract: str) -> str:
    """A plain-text extract's lines as paragraphs, less its headings and its lists of links and references."""
    lead, *rest = _HEADING.split(extract)
    kept, in_back_matter = [lead], False
    for level, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if level == "==":
            in_back_matter = bool(BACK_MATTER.fullmatch(heading))
        if not in_back_matter:
            kept.append(body)
    return "\n\n".join(line for part in kept for line in part.split("\n") if line.strip())


def _host(endpoint: str) -> str:
    try:
        address = urlsplit(endpoint)
        if address.password:
            raise InputError("The endpoint is stored in the database, so it cannot hold a password. Use ~/.netrc.")
        if address.scheme in ("http", "https") and address.hostname:
            return address.hostname
    except ValueError:
        pass
    raise InputError(f'"{endpoint}" is no web address. Give one such as {wikipedia("en")}.')
