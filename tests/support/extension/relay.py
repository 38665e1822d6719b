"""Stands between the extension and a server, so that a test can cut the line."""

import socket
import socketserver
import threading
from contextlib import suppress
from types import SimpleNamespace


class Relay:
    """`state` is "up", "down", or "deaf": an upload then reaches the server, and its answer is lost."""

    def __init__(self, server):
        self.state, self.uploads, self.lost_answers = "up", 0, 0
        relay = self

        class Handler(socketserver.BaseRequestHandler):
            def handle(self):
                with suppress(OSError), socket.create_connection(("127.0.0.1", server.port)) as onward:
                    call = SimpleNamespace(is_upload=False)
                    threading.Thread(target=relay._answer, args=(onward, self.request, call), daemon=True).start()
                    while (data := self.request.recv(2**16)) and relay.state != "down":
                        if data.startswith(b"POST /api/v1/segmentations "):
                            call.is_upload = True
                            relay.uploads += 1
                        onward.sendall(data)

        self._listener = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)
        self._listener.daemon_threads = True
        self.url = f"http://127.0.0.1:{self._listener.server_address[1]}"
        threading.Thread(target=self._listener.serve_forever, args=[0.01], daemon=True).start()

    def _answer(self, onward, client, call):
        with suppress(OSError):
            while data := onward.recv(2**16):
                if call.is_upload and self.state == "deaf":
                    self.lost_answers += 1
                    break
                client.sendall(data)
            client.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._listener.shutdown()
        self._listener.server_close()
