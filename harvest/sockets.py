"""The sockets under HTTP: each goes only to an address that is allowed, and can be cut from another thread."""

import socket
from contextlib import suppress
from typing import Any

from urllib3.connection import HTTPConnection
from urllib3.connectionpool import HTTPConnectionPool, HTTPSConnectionPool
from urllib3.exceptions import ConnectTimeoutError, NewConnectionError
from urllib3.util.connection import allowed_gai_family, create_connection

from harvest.addresses import Reach

_MOST_ADDRESSES = 3


class PrivateAddressError(Exception):
    """A host that the user did not name has no public address."""


class Line:
    """Makes the connections of a client that keeps one open at a time."""

    def __init__(self, reach: Reach) -> None:
        self.reach = reach
        self.is_aborted = False
        self._socket: socket.socket | None = None

    def addresses(self, host: str, port: int) -> list[str]:
        """Those of the host's addresses that may be reached."""
        found = socket.getaddrinfo(host.strip("[]"), port, allowed_gai_family(), socket.SOCK_STREAM)
        if allowed := [str(a[4][0]) for a in found if self.reach.allows(host, port, str(a[4][0]))]:
            # One of the other family comes second, so that a broken IPv6 route cannot use up all the tries.
            other = [address for address in allowed if (":" in address) != (":" in allowed[0])]
            return [*dict.fromkeys([allowed[0], *other[:1], *allowed])][:_MOST_ADDRESSES]
        raise PrivateAddressError(host)

    def abort(self) -> None:
        """Ends the exchange that is under way. A timeout would not: it starts anew with each byte that drips in."""
        self.is_aborted = True
        self.cut()

    def cut(self) -> None:
        held, self._socket = self._socket, None
        if held:
            with held, suppress(OSError):
                held.shutdown(socket.SHUT_RDWR)

    def pool_classes(self) -> dict[str, type[HTTPConnectionPool]]:
        """For urllib3's `PoolManager.pool_classes_by_scheme`."""

        def guarded(pool: Any) -> type[HTTPConnectionPool]:
            connection = type("Connection", (pool.ConnectionCls,), {"_new_conn": lambda made: self._connect(made)})
            return type(pool.__name__, (pool,), {"ConnectionCls": connection})

        return {"http": guarded(HTTPConnectionPool), "https": guarded(HTTPSConnectionPool)}

    def _connect(self, connection: HTTPConnection) -> socket.socket:
        """Connects to the very address that was checked, so that a second look-up cannot give another."""
        self.cut()
        host, port = connection.host, connection.port
        try:
            *others, last = [host] if connection.proxy else self.addresses(host, port)
            for address in others:
                with suppress(OSError):
                    return self._open(address, connection)
            return self._open(last, connection)
        except TimeoutError as error:
            raise ConnectTimeoutError(connection, f"{host} did not answer") from error
        except (OSError, UnicodeError) as error:
            raise NewConnectionError(connection, str(error)) from error

    def _open(self, address: str, connection: HTTPConnection) -> socket.socket:
        made = create_connection((address, connection.port), connection.timeout, None, connection.socket_options)
        self._socket = made.dup()  # TLS takes the original over
        if self.is_aborted:
            self.cut()
        return made
