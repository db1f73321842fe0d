"""Web addresses, and the rule on which of them may be reached. Nothing here touches the network."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import quote, urljoin, urlsplit, urlunsplit

from store.errors import InputError

LONGEST_URL = 2048
_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_.-]+|[0-9a-f:.]+")
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid)=")
_NAT64 = IPv6Network("64:ff9b::/96")
_UNICAST = IPv6Network("2000::/3")
# Python before 3.12.4 calls parts of the first two global. The last is Azure's platform address.
_SPECIAL = [*map(ip_network, ("192.0.0.0/24", "2001::/23", "192.88.99.0/24", "168.63.129.16/32"))]


def is_public(address: str) -> bool:
    """Whether an IP address is on the open internet, and not this machine's, its network's or a cloud's own."""
    ip: IPv4Address | IPv6Address = ip_address(address.partition("%")[0])
    if isinstance(ip, IPv6Address):
        inner = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        if inner is None and ip not in _UNICAST:
            return False
        ip = inner or ip
    return ip.is_global and not ip.is_multicast and not any(ip in network for network in _SPECIAL)


@dataclass(frozen=True, slots=True)
class Reach:
    """What may be connected to: any public address, and whatever address a host has that the user named."""

    named: frozenset[tuple[str, int | None]] = frozenset()
    """Hosts with their ports. None stands for every port."""

    def with_urls(self, urls: Iterable[str]) -> "Reach":
        """A URL names its own port only, as a machine's other ports are other services. 80 and 443 go together."""
        named = {*self.named}
        for url in urls:
            host, port = host_and_port(url)
            named.update((host, p) for p in (_PORTS.values() if port in _PORTS.values() else [port]))
        return Reach(frozenset(named))

    def with_hosts(self, hosts: Iterable[str]) -> "Reach":
        """Each is HOST or HOST:PORT."""
        named = {*self.named}
        for host in hosts:
            name, port = host_and_port(typed_address(host))
            named.add((name, port if re.search(r":\d+/?$", host) else None))
        return Reach(frozenset(named))

    def names(self, host: str, port: int) -> bool:
        host = host.lower().strip("[]").rstrip(".")
        return (host, port) in self.named or (host, None) in self.named

    def allows(self, host: str, port: int, address: str) -> bool:
        """Whether `address`, which `host` has just been resolved to, may be connected to."""
        return self.names(host, port) or is_public(address)


def web_address(link: str, base: str = "") -> str | None:
    """`link` in one standard spelling; None unless it is an http or https address without a user name."""
    try:
        parts = urlsplit(urljoin(base, link.strip()))
        host, port = (parts.hostname or "").rstrip("."), parts.port
        if not host.isascii():
            import idna

            host = idna.encode(host, uts46=True).decode()
        path, query = (quote(part, safe="%/?:@!$&'()*+,;=") for part in (parts.path or "/", parts.query))
    except ValueError:
        return None
    if parts.scheme not in _PORTS or "@" in parts.netloc or not _HOST.fullmatch(host) or port == 0:
        return None
    place = (f"[{host}]" if ":" in host else host) + ("" if port in (None, _PORTS[parts.scheme]) else f":{port}")
    query = "&".join(pair for pair in query.split("&") if not _TRACKING.match(pair))
    # A robots.txt must be asked about the path that the server will see, so "/a/../b" becomes "/b".
    if "/." in (path := re.sub("%2[eE]", ".", path)):
        path = urlsplit(urljoin("http://host/", f"/.{path}")).path
    url = urlunsplit((parts.scheme, place, path, query, ""))
    return url if len(url) <= LONGEST_URL else None


def typed_address(text: str) -> str:
    """An address as a person gives it, perhaps without its https://."""
    text = text.strip()
    if url := web_address(text if "://" in text else f"https://{text}"):
        return url
    if "@" in text:
        raise InputError("An address is stored in the database, so it cannot hold a user name or password.")
    raise InputError(f'"{text[:200]}" is no http or https address. Give one such as https://example.org/page.')


def host_and_port(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    return (parts.hostname or "").rstrip("."), parts.port or _PORTS[parts.scheme]


def site_of(url: str) -> str:
    """The host, with its port if that is unusual, and without "www."; empty for what is no web address."""
    found = re.match(r"https?://(?:www\.)?([^/?#]+)", url, re.IGNORECASE)
    return found[1].lower() if found else ""
