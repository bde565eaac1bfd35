"""A server on loopback that stands in for a model's API."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ApiError(Exception):
    """A script raises this to have the request refused."""


def serve(answer):
    """Answers each POST with the server-sent events that `answer(request)` returns. Returns the server's address."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            try:
                events = list(answer(json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            except ApiError:
                self.send_error(400)
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for event in events:
                self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"
