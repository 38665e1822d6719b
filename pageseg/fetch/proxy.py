"""The guard as a SOCKS5 proxy (RFC 1928), which is a browser's only way out.

The browser hands over host names and never resolves them, so redirects, frames, workers and WebSockets are all
checked here, and each connection goes to the very address that was checked.
"""

import asyncio
import contextlib
import socket
from typing import Self

from pageseg.fetch.guard import FetchError, Guard
from pageseg.translation import gettext as _

BROWSER_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # WebRTC would send UDP past the proxy. Chromium and its headless shell name the switch differently.
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
)
_CONNECT_SECONDS = 15
_NO_AUTHENTICATION = b"\x05\x00"
_CONNECTED = b"\x05\x00\x00\x01" + bytes(6)
_NOT_ALLOWED = b"\x05\x02\x00\x01" + bytes(6)
_CONNECT, _IPV4, _NAME = 1, 1, 3


class GuardedProxy:
    """Listens on loopback while it is entered. With no guard, it lets nothing through."""

    def __init__(self, guard: Guard | None, max_bytes: int) -> None:
        self.failures: dict[str, FetchError] = {}
        """Why each host could not be reached."""
        self._guard = guard
        self._bytes_left = max_bytes
        self._tunnels: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        for tunnel in self._tunnels:
            tunnel.cancel()
        await asyncio.gather(*self._tunnels, return_exceptions=True)

    @property
    def address(self) -> str:
        return f"socks5://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    @property
    def exhausted(self) -> bool:
        return self._bytes_left <= 0

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        tunnel = asyncio.create_task(self._serve(reader, writer))
        self._tunnels.add(tunnel)
        tunnel.add_done_callback(self._tunnels.discard)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError, EOFError):
            command, host, port = await _read_request(reader, writer)
            remote = await self._open(host, port) if command == _CONNECT else None
            writer.write(_CONNECTED if remote else _NOT_ALLOWED)
            if remote:
                await asyncio.gather(self._relay(reader, remote[1]), self._relay(remote[0], writer))

    async def _open(self, host: str, port: int) -> tuple[asyncio.StreamReader, asyncio.StreamWriter] | None:
        if self._guard is None or self.exhausted:
            return None
        try:
            addresses = await asyncio.to_thread(self._guard.resolve, host, port)
        except FetchError as error:
            self.failures[host] = error
            return None
        for address in addresses:
            with contextlib.suppress(OSError):
                return await asyncio.wait_for(asyncio.open_connection(address, port), _CONNECT_SECONDS)
        self.failures[host] = FetchError(
            _("%(host)s accepts no connection on port %(port)s. Check the address, or try again later.")
            % {"host": host, "port": port}
        )
        return None

    async def _relay(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        with contextlib.closing(sink), contextlib.suppress(OSError):
            while not self.exhausted and (data := await source.read(2**16)):
                self._bytes_left -= len(data)
                sink.write(data)
                await sink.drain()


async def _read_request(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> tuple[int, str, int]:
    _, methods = await reader.readexactly(2)
    await reader.readexactly(methods)
    writer.write(_NO_AUTHENTICATION)
    _, command, _, kind = await reader.readexactly(4)
    if kind == _NAME:
        host = (await reader.readexactly((await reader.readexactly(1))[0])).decode("latin-1")
    elif kind == _IPV4:
        host = socket.inet_ntop(socket.AF_INET, await reader.readexactly(4))
    else:
        host = socket.inet_ntop(socket.AF_INET6, await reader.readexactly(16))
    return command, host.strip("[]"), int.from_bytes(await reader.readexactly(2))
