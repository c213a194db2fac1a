"""A server on this machine that receives alerts."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


class _Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        message, status = body.get("message") or body["text"], self.server.status
        if len(message.encode()) >= self.server.largest:
            status = 413
        if status == 200:
            self.server.messages.append(message)
        self.server.on_message()
        self.send_response(status)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def receiving():
    """Set `status` to refuse messages, or `largest` to refuse those of so many bytes."""
    server = HTTPServer(("127.0.0.1", 0), _Receiver)
    server.messages, server.status, server.largest, server.on_message = [], 200, 1 << 30, lambda: None
    server.host = f"127.0.0.1:{server.server_port}"
    server.address = f"json://{server.host}/s3cr3t"
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
