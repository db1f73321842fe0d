"""All HTTP: who we say we are, how fast we ask, when we try again, and how much we read."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar
from urllib.parse import quote, urlsplit

import requests

from harvest.terminal import notice, progress
from store.errors import NetworkError

T = TypeVar("T")

TIMEOUT = (10.0, 60.0)
"""Seconds to connect, and seconds of silence."""
ATTEMPTS = 5
LONGEST_WAIT = 300.0
MAX_REPLY_BYTES = 32 * 2**20
MAX_REPLY_SECONDS = 180.0
MAX_DOWNLOAD_BYTES = 2**30
_CHUNK = 2**16
_PASSING = {429, 500, 502, 503, 504}
_BROKEN_OFF = (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError)


@dataclass(frozen=True, slots=True)
class Pace:
    """How gently a server is asked."""

    interval: float = 0.0
    """Seconds from one request to the next."""
    rest: float = 0.0
    """Seconds of pause after an answer that took more than a second."""


class Client:
    """Asks one request at a time, at a set pace, and waits when the server says so."""

    def __init__(self, pace: Pace, contact: str = "") -> None:
        self._pace = pace
        self._ready = 0.0
        self._has_answered = False
        self._session = requests.Session()
        self._session.max_redirects = 5
        self._session.headers["User-Agent"] = user_agent(contact)

    def close(self) -> None:
        self._session.close()

    def get(self, url: str, parameters: Mapping[str, str], is_busy: Callable[[bytes], bool] = lambda _: False) -> bytes:
        """The body of the answer. `is_busy` recognises a request to wait that arrives as HTTP 200."""

        def read(response: requests.Response) -> bytes | None:
            body = b"".join(_chunks(response, MAX_REPLY_BYTES, time.monotonic() + MAX_REPLY_SECONDS))
            return None if is_busy(body) else body

        return self.fetch(url, parameters, read)

    def fetch(self, url: str, parameters: Mapping[str, str], read: Callable[[requests.Response], T | None]) -> T:
        """What `read` makes of a successful response. If that is None, the request is tried again."""
        for attempt in range(1, ATTEMPTS + 1):
            asked = None
            try:
                with self._send(url, parameters) as response:
                    if response.ok and (result := read(response)) is not None:
                        self._has_answered = True
                        return result
            except requests.RequestException as error:
                # A server that has never answered is more likely misnamed than down, so that is reported at once.
                if not (self._has_answered and isinstance(error, _BROKEN_OFF)):
                    raise NetworkError(f"Cannot fetch {url}: {_reason(error)}") from error
                trouble = "did not answer"
            else:
                trouble = "is busy" if response.ok else f"answered {response.status_code} {response.reason}"
                if not response.ok and response.status_code not in _PASSING:
                    raise NetworkError(f"{url} {trouble}. Check the address.")
                asked = retry_after(response.headers.get("Retry-After", ""))
            wait = 2.0**attempt if asked is None else asked
            if wait > LONGEST_WAIT:
                raise NetworkError(f"{url} {trouble}, and asks for a pause of {wait:,.0f} s. Try again then.")
            if attempt < ATTEMPTS:
                notice(f"{urlsplit(url).hostname} {trouble}; waiting {wait:.0f} s.")
                self._ready = max(self._ready, time.monotonic() + wait)
        raise NetworkError(f"{url} {trouble}, after {ATTEMPTS} attempts. Try again later.")

    def _send(self, url: str, parameters: Mapping[str, str]) -> requests.Response:
        time.sleep(max(0.0, self._ready - time.monotonic()))
        began = time.monotonic()
        response = self._session.get(url, params=parameters, timeout=TIMEOUT, stream=True)
        ended = time.monotonic()
        self._ready = max(began + self._pace.interval, ended + (self._pace.rest if ended - began > 1 else 0))
        return response


def download(url: str, path: Path) -> None:
    """Fetch `url` into `path`, which appears only once it is complete."""

    def save(response: requests.Response) -> Path:
        length = response.headers.get("Content-Length", "")
        total = -(-int(length) // _CHUNK) if length.isdecimal() and "Content-Encoding" not in response.headers else None
        with TemporaryDirectory(dir=path.parent) as folder:
            partial = Path(folder, path.name)
            with partial.open("wb") as file:
                file.writelines(progress(_chunks(response, MAX_DOWNLOAD_BYTES), f"Downloading {path.name}", total))
            return partial.replace(path)

    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(Client(Pace())) as client:
        client.fetch(url, {}, save)


def user_agent(contact: str) -> str:
    """The form that Wikimedia's policy asks for: `name/version (contact) library/version`."""
    who = f" ({quote(contact, safe=' @:/;,+?=&#%~')})" if contact else ""
    return f"sensemill/{version('sensemill')}{who} requests/{requests.__version__}"


def retry_after(value: str) -> float | None:
    """The seconds that a Retry-After header asks for: it holds a whole number or a date (RFC 9110, 10.2.3)."""
    if value.strip().isdecimal():
        return float(value)
    try:
        moment = parsedate_to_datetime(value)
    except ValueError:
        return None
    return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())


def _chunks(response: requests.Response, limit: int, deadline: float = float("inf")) -> Iterator[bytes]:
    size = 0
    for chunk in response.iter_content(_CHUNK):
        size += len(chunk)
        if size > limit:
            raise NetworkError(f"{response.url} sent more than {limit // 2**20:,} MB. Check the address.")
        if time.monotonic() > deadline:
            raise NetworkError(f"{response.url} sends too slowly. Try again later.")
        yield chunk


def _reason(error: requests.RequestException) -> str:
    match error:
        case requests.exceptions.SSLError():
            return "its certificate cannot be trusted, or it does not speak HTTPS. Check the address."
        case requests.Timeout():
            return "the server did not answer in time. Try again later."
        case requests.ConnectionError():
            return "the server cannot be reached. Check the address and your connection."
        case requests.TooManyRedirects():
            return "it redirects without end. Check the address."
        case requests.exceptions.ChunkedEncodingError() | requests.exceptions.ContentDecodingError():
            return "the answer broke off or was damaged. Try again."
        case _:
            return "that is no valid http or https address."
