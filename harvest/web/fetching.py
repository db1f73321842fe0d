"""Fetching pages from several hosts at once, and politely from each."""

import time
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from queue import Queue
from threading import Event, Lock
from typing import TypeVar
from urllib.parse import urljoin

from harvest.addresses import Reach, site_of
from harvest.html import PageError
from harvest.http import MAX_REDIRECTS, PASSING, Answer, FetchError, Transport, retry_after
from harvest.web import robots
from harvest.web.content import read_content, size_limit
from harvest.web.robots import Robots
from store.records import Document
from store.web import Fetched, Kind

T = TypeVar("T")

HOSTS_AT_ONCE = 12
ATTEMPTS = 3
FAILURES_IN_A_ROW = 3
"""After so many pages that a host fails to serve, its others are not tried."""
ROBOTS_LIFETIME = 24 * 3600.0


@dataclass(frozen=True, slots=True)
class Manners:
    delay: float = 1.0
    """Seconds from the end of one request to a host to the next, unless its robots.txt asks for more."""
    page_seconds: float = 30.0
    """For all the requests of one page, without the pauses between them."""
    longest_wait: float = 120.0
    contact: str = ""


@dataclass(slots=True, eq=False)
class _Host:
    transport: Transport
    delay: float
    turn: Lock = field(default_factory=Lock)
    free_since: float = 0.0
    not_before: float = 0.0
    """Both are Unix times."""
    failures: int = 0
    robots: dict[str, tuple[float, Robots | FetchError]] = field(default_factory=dict)
    """By the address of the file, with the time at which it was read."""
    robots_turn: Lock = field(default_factory=Lock)


@dataclass(slots=True)
class _Budget:
    seconds: float


class Fetcher:
    """`pauses` are the times until which sites have asked to be left alone."""

    def __init__(self, reach: Reach, manners: Manners, pauses: Mapping[str, float]) -> None:
        self._reach = reach
        self._manners = manners
        self._pauses = pauses
        self._hosts: dict[str, _Host] = {}
        self._open: set[_Host] = set()
        self._lock = Lock()
        self._stopped = Event()

    def fetch(self, urls: Iterable[str]) -> Generator[Fetched]:
        """One result for each, as they come. Closing the iterator early stops the fetcher for good."""
        by_site = defaultdict(list)
        for url in urls:
            by_site[site_of(url)].append(url)
        results: Queue[Fetched | BaseException] = Queue()

        def work(urls: list[str]) -> None:
            for url in urls:
                if not self._stopped.is_set():
                    results.put(self._page(url))
            self._hang_up()  # a long list would run out of sockets

        def report(job: Future[None]) -> None:
            if error := job.exception():
                results.put(error)

        with ThreadPoolExecutor(HOSTS_AT_ONCE) as pool:
            try:
                for group in by_site.values():
                    pool.submit(work, group).add_done_callback(report)
                for _ in range(sum(map(len, by_site.values()))):
                    if isinstance(result := results.get(), BaseException):
                        raise result
                    yield result
            except BaseException:
                self._stopped.set()
                raise
            finally:
                for host in [*self._open]:
                    host.transport.line.abort()

    def _hang_up(self) -> None:
        """Closes the connections of the hosts whose turn it is not."""
        for host in [*self._open]:
            if host.turn.acquire(blocking=False):
                host.transport.close()
                self._open.discard(host)
                host.turn.release()

    def _page(self, url: str) -> Fetched:
        def read(answer: Answer) -> tuple[str, bytes]:
            content_type = answer.headers.get("Content-Type", "")
            return content_type, answer.read(size_limit(answer.url, content_type))

        at, budget = url, _Budget(self._manners.page_seconds)
        try:
            for _ in range(MAX_REDIRECTS + 1):
                if not self._robots(at).allows(at):
                    raise FetchError(at, "robots.txt forbids it")
                result = self._ask(at, read, budget)
                if not isinstance(result, str):
                    return read_content(url, at, *result)
                at = result
            reason = f"it redirects more than {MAX_REDIRECTS} times"
        except FetchError as error:
            reason = error.reason if at == url else f"{error.reason} (after a redirect to {at})"
        except PageError as error:
            reason = f"it {error}"
        return Fetched(url, Kind.FAILURE, Document(at), reason=reason, not_before=self._host(at).not_before)

    def _robots(self, url: str) -> Robots:
        host, address = self._host(url), urljoin(url, "/robots.txt")
        with host.robots_turn:
            if address not in host.robots or time.time() > host.robots[address][0] + ROBOTS_LIFETIME:
                host.robots[address] = time.time(), self._read_robots(address)
            rules = host.robots[address][1]
        if isinstance(rules, FetchError):
            raise FetchError(url, rules.reason)
        if rules.delay > self._manners.longest_wait:
            raise FetchError(url, f"robots.txt asks for {rules.delay:,.0f} s between requests")
        host.delay = max(host.delay, rules.delay)
        return rules

    def _read_robots(self, url: str) -> Robots | FetchError:
        """A file that is not there allows everything, and one that cannot be had forbids everything."""

        def read(answer: Answer) -> Robots:
            content = b""
            for chunk in answer.chunks(2**40):
                if len(content := content + chunk) > robots.MAX_BYTES:
                    break
            return Robots(content)

        result: str | Robots = url
        budget = _Budget(self._manners.page_seconds)
        try:
            for _ in range(MAX_REDIRECTS + 1):
                if isinstance(result, str):
                    result = self._ask(result, read, budget)
        except FetchError as error:
            if 400 <= error.status < 500 and not error.passing:
                return Robots()
            return FetchError(url, f"{error.reason} (asked for robots.txt)")
        return Robots() if isinstance(result, str) else result

    def _ask(self, url: str, read: Callable[[Answer], T], budget: _Budget) -> T | str:
        """What `read` makes of the answer, or where it redirects to."""
        host = self._host(url)
        with host.turn:
            if host.failures >= FAILURES_IN_A_ROW:
                raise FetchError(url, f"not tried, as the server failed {FAILURES_IN_A_ROW} times in a row")
            attempt = 1
            while True:
                try:
                    result = self._attempt(host, url, read, budget)
                except FetchError as error:
                    if error.passing and attempt < ATTEMPTS and budget.seconds > 0:
                        host.free_since += host.delay * (2**attempt - 1)
                        attempt += 1
                        continue
                    host.failures = host.failures + 1 if error.passing else 0
                    raise
                host.failures = 0
                return result

    def _attempt(self, host: _Host, url: str, read: Callable[[Answer], T], budget: _Budget) -> T | str:
        if (pause := host.not_before - time.time()) > self._manners.longest_wait:
            raise FetchError(url, f"the server asks for a pause of {pause:,.0f} s")
        if self._stopped.wait(max(0.0, pause, host.free_since + host.delay - time.time())):
            raise FetchError(url, "interrupted")
        self._open.add(host)
        began = time.monotonic()
        try:
            with host.transport.request(url, max(budget.seconds, 0.01)) as answer:
                if target := answer.redirect():
                    return target
                if answer.status in (200, 203):
                    return read(answer)
                host.not_before = time.time() + min(retry_after(answer.headers.get("Retry-After", "")) or 0, 30 * 86400)
                raise FetchError(url, f"it {answer}", passing=answer.status in PASSING, status=answer.status)
        finally:
            budget.seconds -= time.monotonic() - began
            host.free_since = time.time()

    def _host(self, url: str) -> _Host:
        site = site_of(url)
        with self._lock:
            if site not in self._hosts:
                transport = Transport(self._reach, self._manners.contact)
                self._hosts[site] = _Host(transport, self._manners.delay, not_before=self._pauses.get(site, 0.0))
            return self._hosts[site]
