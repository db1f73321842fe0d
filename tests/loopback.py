"""Web servers on loopback that answer as a test says."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest


@pytest.fixture
def scripted_server():
    """`scripted_server(answer)` serves `answer(path)`: a status, headers and a body, or an iterator of raw bytes."""
    servers = []

    def start(answer, tls=None):
        seen, connections = [], []

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def handle(self):
                connections.append(self.client_address)
                with suppress(OSError):
                    super().handle()

            def do_GET(self):
                seen.append(SimpleNamespace(path=self.path, headers=self.headers, time=time.time()))
                reply = answer(self.path)
                if not isinstance(reply, tuple):
                    self.close_connection = True
                    self.wfile.writelines(reply)
                    return
                status, headers, body = reply
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)
                self.close_connection = "Content-Length" in headers

            def log_message(self, *arguments):
                pass

        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        if tls:
            servers[-1].socket = tls.wrap_socket(servers[-1].socket, server_side=True)
        threading.Thread(target=servers[-1].serve_forever, args=(0.01,), daemon=True).start()
        url = f"{'https://localhost' if tls else 'http://127.0.0.1'}:{servers[-1].server_port}"
        return SimpleNamespace(url=url, api=f"{url}/api.php", requests=seen, connections=connections)

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
