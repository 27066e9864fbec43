"""A scripted HTTP(S) file server and a proxy, both on loopback, for the download tests."""

import select
import socket
import ssl
import subprocess
import threading
from collections import defaultdict
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    byte_limit: int | None = None
    """The number of bytes sent before the connection closes or stalls."""
    stalls: bool = False
    supports_range: bool = True
    supports_if_range: bool = True
    has_length: bool = True
    on_request: object = None


class FileHandler(BaseHTTPRequestHandler):
    """Send a route's replies in order, and repeat the last. Status 0 closes the connection."""

    def do_GET(self):
        route = self.path.rpartition("/")[2]
        (requests := self.server.requests[route]).append(self.headers)
        replies = self.server.replies[route]
        reply = replies[min(len(requests), len(replies)) - 1]
        if reply.on_request:
            reply.on_request()
        if not reply.status:
            return
        status, body, headers = reply.status, reply.body, dict(reply.headers)
        validators = None, headers.get("ETag"), headers.get("Last-Modified")
        is_current = self.headers["If-Range"] in validators or not reply.supports_if_range
        if status == 200 and self.headers["Range"] and reply.supports_range and is_current:
            start = int(self.headers["Range"].removeprefix("bytes=").removesuffix("-"))
            status = 206 if start < len(body) else 416
            byte_range = f"{start}-{len(body) - 1}" if status == 206 else "*"
            headers["Content-Range"], body = f"bytes {byte_range}/{len(body)}", body[start:]
        self.send_response(status)
        for name, value in (headers | ({"Content-Length": len(body)} if reply.has_length else {})).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(body[: reply.byte_limit])
        if reply.stalls:
            self.server.finished.wait(60)

    def do_CONNECT(self):
        """Act as a proxy, with the status of the route `tunnel`."""
        self.server.requests["tunnel"].append(self.headers)
        self.send_response(status := self.server.replies["tunnel"][0].status)
        self.end_headers()
        if status != 200:
            return
        port = int(self.path.rpartition(":")[2])
        with socket.create_connection(("127.0.0.1", port)) as upstream, suppress(OSError):
            peers = {upstream: self.connection, self.connection: upstream}
            while chunk := (ready := select.select(list(peers), [], [])[0][0]).recv(65536):
                peers[ready].sendall(chunk)

    def log_message(self, *_):
        pass


@contextmanager
def run_server(certificate=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), FileHandler) as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate, certificate.with_suffix(".key"))
            server.socket = context.wrap_socket(server.socket, server_side=True)
        server.url = f"{'https' if certificate else 'http'}://127.0.0.1:{server.server_port}"
        server.replies, server.requests, server.finished = {}, defaultdict(list), threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        try:
            yield server
        finally:
            server.finished.set()
            server.shutdown()


def create_certificate(path):
    """Write a self-signed certificate for 127.0.0.1 to `path`, and its key beside it."""
    options = "-x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=test"
    files = "-out", path, "-keyout", path.with_suffix(".key")
    command = ["openssl", "req", *options.split(), "-addext", "subjectAltName=IP:127.0.0.1", *files]
    subprocess.run(command, check=True, capture_output=True)
    return path
