"""What a robots.txt allows (RFC 9309)."""

import re

from protego import Protego

from harvest.http import PRODUCT

MAX_BYTES = 512 * 2**10
"""The RFC asks that at least 500 KiB be read."""

# Protego goes beyond the RFC in two ways: a group for "sense" would bind us, and "Allow: /a/index.html" allow /a/.
_OTHER_AGENT = re.compile(
    rf"^([ \t]*user-agent[ \t]*:)(?![ \t]*(?:\*|{PRODUCT}(?![\w-]))).*", re.IGNORECASE | re.MULTILINE
)
_INDEX = re.compile(r"^[ \t]*allow[ \t]*:[ \t]*\S*/index\.html(?![^\s#])", re.IGNORECASE | re.MULTILINE)


class Robots:
    def __init__(self, content: bytes = b"") -> None:
        if len(content) > MAX_BYTES:
            content = content[:MAX_BYTES].rpartition(b"\n")[0]
        text = content.decode("utf-8-sig", "replace").replace("\r", "\n")
        self._rules = Protego.parse(_INDEX.sub(r"\g<0>*", _OTHER_AGENT.sub(r"\1 other", text)))

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, PRODUCT)

    @property
    def delay(self) -> float:
        """Seconds between requests, by Crawl-delay, which the RFC lacks but sites use."""
        return self._rules.crawl_delay(PRODUCT) or 0.0
