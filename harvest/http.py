"""All HTTP: who we say we are, where we may go, how long and how much we read, and when we try again."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from typing import Any, TypeVar
from urllib.parse import quote, urlsplit

import requests
from urllib3.exceptions import HTTPError, ReadTimeoutError

from harvest.addresses import Reach, host_and_port, typed_address, web_address
from harvest.sockets import Line, PrivateAddressError
from harvest.terminal import notice, progress
from store.errors import NetworkError

T = TypeVar("T")

PRODUCT = "sensemill"
CONNECT_SECONDS = 10.0
SILENT_SECONDS = 60.0
ATTEMPTS = 5
LONGEST_WAIT = 300.0
MAX_REDIRECTS = 5
MAX_REPLY_BYTES = 32 * 2**20
MAX_REPLY_SECONDS = 180.0
MAX_DOWNLOAD_BYTES = 2**30
MAX_DOWNLOAD_SECONDS = 3 * 3600.0
PASSING = frozenset({408, 429, 500, 502, 503, 504})
"""The statuses after which another attempt may succeed."""
_CHUNK = 2**16


class FetchError(NetworkError):
    def __init__(self, url: str, reason: str, *, passing: bool = False, status: int = 0) -> None:
        super().__init__(f"Cannot fetch {url}: {reason}. Check the address{', or try again later' * passing}.")
        self.reason = reason
        self.passing = passing
        self.status = status


class Answer:
    """A response whose body is still to be read."""

    def __init__(self, url: str, response: requests.Response) -> None:
        self.url = url
        self.status = response.status_code
        self.headers: Mapping[str, str] = response.headers
        self.is_read = False
        self._response = response

    def __str__(self) -> str:
        return f"answered {self.status} {self._response.reason or ''}"[:80].strip()

    def redirect(self) -> str | None:
        if not self._response.is_redirect:
            return None
        # http.client reads headers as Latin-1, and servers write addresses in UTF-8.
        location = self.headers["Location"].encode("latin-1").decode(errors="replace")
        if target := web_address(location, self.url):
            return target
        raise FetchError(self.url, "it redirects to something other than a plain http or https address")

    def chunks(self, limit: int) -> Iterator[bytes]:
        """`limit` holds for the bytes as sent and as decompressed."""
        stated = self.headers.get("Content-Length", "")
        size = 0
        too_large = FetchError(self.url, f"it has more than {limit >> 20:,} MB")
        if stated.isdecimal() and int(stated[:20]) > limit:
            raise too_large
        for chunk in self._response.iter_content(_CHUNK):
            size += len(chunk)
            if max(size, self._response.raw.tell()) > limit:
                raise too_large
            yield chunk
        self.is_read = True

    def read(self, limit: int) -> bytes:
        return b"".join(self.chunks(limit))


class Transport:
    """Makes single requests, one at a time. It follows no redirect and never tries again."""

    def __init__(self, reach: Reach, contact: str = "") -> None:
        self.line = Line(reach)
        self._session = _Session()
        self._session.headers["User-Agent"] = user_agent(contact)
        adapter = _Adapter(self.line)
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, adapter)

    def close(self) -> None:
        self.line.cut()
        self._session.close()

    @contextmanager
    def request(
        self,
        url: str,
        seconds: float,
        parameters: Mapping[str, str] | None = None,
        *,
        netrc: bool = False,
        json: object = None,
    ) -> Iterator[Answer]:
        """`seconds` is for the whole exchange, the block included. With `json`, the request is a POST."""
        self.line.is_aborted = False
        timer, answer = Timer(seconds, self.line.abort), None
        timer.daemon = True
        timer.start()
        try:
            self._check_proxied(url)
            timeout = (min(CONNECT_SECONDS, seconds / 3), min(SILENT_SECONDS, seconds))
            auth = None if netrc else lambda request: request
            send = self._session.get if json is None else self._session.post
            with send(url, params=parameters, json=json, auth=auth, timeout=timeout, stream=True) as response:
                yield (answer := Answer(url, response))
        except (requests.RequestException, HTTPError, PrivateAddressError) as error:
            if not self.line.is_aborted:
                raise _explain(url, error) from error
        finally:
            timer.cancel()
            if not (answer and answer.is_read):
                self.line.cut()
        if self.line.is_aborted:  # also without an error: a body of no stated length seems complete when it is cut
            raise FetchError(url, "it took too long", passing=True)

    def _check_proxied(self, url: str) -> None:
        """A proxy makes the connection itself, so the name is looked up here first."""
        place = host_and_port(url)
        proxy = requests.utils.select_proxy(url, requests.utils.get_environ_proxies(url))
        if proxy and not self.line.reach.names(*place):
            try:
                self.line.addresses(*place)
            except (OSError, UnicodeError) as error:
                raise requests.ConnectionError from error


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Even when told to follow no redirect, requests would read one's whole body, whatever its size."""


class _Adapter(requests.adapters.HTTPAdapter):
    def __init__(self, line: Line) -> None:
        super().__init__(pool_connections=1, pool_maxsize=1)
        self._classes = self.poolmanager.pool_classes_by_scheme = line.pool_classes()

    def proxy_manager_for(self, proxy: str, **proxy_kwargs: Any) -> Any:
        manager = super().proxy_manager_for(proxy, **proxy_kwargs)
        if not proxy.lower().startswith("socks"):
            manager.pool_classes_by_scheme = self._classes
        return manager


@dataclass(frozen=True, slots=True)
class Pace:
    """How gently a server is asked."""

    interval: float = 0.0
    """Seconds from one request to the next."""
    rest: float = 0.0
    """Seconds of pause after an answer that took more than a second."""


class Client:
    """For a service that the user named: asks at a set pace, and waits when the server says so."""

    def __init__(self, pace: Pace, contact: str = "") -> None:
        self._pace = pace
        self._ready = 0.0
        self._has_answered = False
        self._transport = Transport(Reach(), contact)

    def close(self) -> None:
        self._transport.close()

    def get(self, url: str, parameters: Mapping[str, str], is_busy: Callable[[bytes], bool] = lambda _: False) -> bytes:
        """The body of the answer. `is_busy` recognises a request to wait that arrives as HTTP 200."""

        def read(answer: Answer) -> bytes | None:
            body = answer.read(MAX_REPLY_BYTES)
            return None if is_busy(body) else body

        return self.fetch(url, parameters, read, MAX_REPLY_SECONDS)

    def post(self, url: str, json: object) -> bytes:
        """The body of the answer. A redirect is an error, since `json` may hold a key or private text."""
        return self.fetch(url, {}, lambda answer: answer.read(MAX_REPLY_BYTES), MAX_REPLY_SECONDS, json)

    def fetch(
        self,
        url: str,
        parameters: Mapping[str, str],
        read: Callable[[Answer], T | None],
        seconds: float,
        json: object = None,
    ) -> T:
        """What `read` makes of a successful answer. If that is None, the request is tried again."""
        url = typed_address(url)
        self._transport.line.reach = Reach().with_urls([url])
        for attempt in range(1, ATTEMPTS + 1):
            asked = None
            try:
                answer, result = self._follow(url, parameters, read, seconds, json)
            except FetchError as error:
                # A server that has never answered is more likely misnamed than down, so that is reported at once.
                if not (self._has_answered and error.passing):
                    raise
                trouble = "did not answer"
            else:
                if result is not None:
                    self._has_answered = True
                    return result
                trouble = "is busy" if answer.status == 200 else str(answer)
                if answer.status not in (200, *PASSING):
                    raise FetchError(url, f"it {answer}", status=answer.status)
                asked = retry_after(answer.headers.get("Retry-After", ""))
            wait = 2.0**attempt if asked is None else asked
            if wait > LONGEST_WAIT:
                raise NetworkError(f"{url} {trouble}, and asks for a pause of {wait:,.0f} s. Try again then.")
            if attempt < ATTEMPTS:
                notice(f"{urlsplit(url).hostname} {trouble}; waiting {wait:.0f} s.")
                self._ready = max(self._ready, time.monotonic() + wait)
        raise NetworkError(f"{url} {trouble}, after {ATTEMPTS} attempts. Try again later.")

    def _follow(
        self, url: str, parameters: Mapping[str, str], read: Callable[[Answer], T | None], seconds: float, json: object
    ) -> tuple[Answer, T | None]:
        time.sleep(max(0.0, self._ready - time.monotonic()))
        began, at = time.monotonic(), url
        for _ in range(MAX_REDIRECTS + 1):
            is_named = self._transport.line.reach.names(*host_and_port(at))
            with self._transport.request(at, seconds, parameters, netrc=is_named, json=json) as answer:
                ended = time.monotonic()
                rest = self._pace.rest if ended - began > 1 else 0
                self._ready = max(began + self._pace.interval, ended + rest)
                target = answer.redirect()
                result = read(answer) if answer.status == 200 else None
            if target is None:
                return answer, result
            if json is not None:
                raise FetchError(url, f"it redirects to {target}")
            at, parameters = target, {}
        raise FetchError(url, "it redirects without end")


def download(url: str, path: Path) -> None:
    """Fetch `url` into `path`, which appears only once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as folder, closing(Client(Pace())) as client:

        def save(answer: Answer) -> Path:
            length = answer.headers.get("Content-Length", "")
            is_known = length.isdecimal() and "Content-Encoding" not in answer.headers
            total = -(-int(length[:20]) // _CHUNK) if is_known else None
            with Path(folder, path.name).open("wb") as file:
                file.writelines(progress(answer.chunks(MAX_DOWNLOAD_BYTES), f"Downloading {path.name}", total))
            return Path(file.name)

        client.fetch(url, {}, save, MAX_DOWNLOAD_SECONDS).replace(path)


def user_agent(contact: str) -> str:
    """The form that Wikimedia's policy asks for: `name/version (contact) library/version`."""
    who = f" ({quote(contact, safe=' @:/;,+?=&#%~')})" if contact else ""
    return f"{PRODUCT}/{version(PRODUCT)}{who} requests/{requests.__version__}"


def retry_after(value: str) -> float | None:
    """The seconds that a Retry-After header asks for: it holds a whole number or a date (RFC 9110, 10.2.3)."""
    if value.strip().isdecimal():
        return float(value)
    try:
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())


def _explain(url: str, error: Exception) -> FetchError:
    match error:
        case PrivateAddressError():
            return FetchError(url, f"{error} is a private address that you did not name")
        case requests.exceptions.SSLError():
            return FetchError(url, "its certificate cannot be trusted, or it does not speak HTTPS")
        case requests.Timeout():
            return FetchError(url, "it took too long", passing=True)
        case requests.ConnectionError() if error.args and isinstance(error.args[0], ReadTimeoutError):
            return FetchError(url, "it took too long", passing=True)
        case requests.ConnectionError():
            return FetchError(url, "the server cannot be reached", passing=True)
        case requests.exceptions.ChunkedEncodingError():
            return FetchError(url, "the answer broke off", passing=True)
        case requests.exceptions.InvalidURL():
            return FetchError(url, "that is no valid http or https address")
        case _:
            return FetchError(url, "the answer is damaged")
