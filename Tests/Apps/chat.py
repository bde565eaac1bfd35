"""A chat host for tests: Chromium shows a view in a sandboxed frame, and its calls go to a real `transit mcp`."""

import json
import subprocess
from pathlib import Path

MIME_TYPE = "text/html;profile=mcp-app"
# What the extension prescribes for a resource that declares no policy.
POLICY = (
    "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; media-src 'self' data:; connect-src 'none'"
)
# The browser never looks this name up: the test answers for it.
VIEW_URL = "http://view.invalid/"


class Chat:
    def __init__(self, binary, home, browser):
        self.command = [binary, "--home", home]
        self.browser = browser
        self.server = subprocess.Popen([*self.command, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.page = None
        self.faults = []
        self.refuses_calls = False
        capabilities = {"extensions": {"io.modelcontextprotocol/ui": {"mimeTypes": [MIME_TYPE]}}}
        self.request(
            "initialize",
            {"protocolVersion": "2025-11-25", "capabilities": capabilities, "clientInfo": {"name": "chat"}},
        )

    def close(self):
        if self.page:
            self.page.close()
        self.server.communicate(timeout=60)

    def request(self, method, params):
        self.server.stdin.write(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}) + "\n")
        self.server.stdin.flush()
        return json.loads(self.server.stdout.readline())

    def call(self, tool, **arguments):
        return self.request("tools/call", {"name": tool, "arguments": arguments})["result"]

    def transit(self, *arguments):
        """Runs a command beside the chat, as the person or an agent would."""
        return json.loads(subprocess.run([*self.command, "--json", *arguments], check=True, capture_output=True).stdout)

    def relay(self, params):
        if self.refuses_calls:
            return {"error": {"code": -32000, "message": "Denied"}}
        return self.request("tools/call", json.loads(params))

    def show(self, tool, arguments=None, relays=True, width=720, theme="light"):
        """Calls a tool as the assistant would, and returns the frame with its view."""
        [listed] = [item for item in self.request("tools/list", {})["result"]["tools"] if item["name"] == tool]
        [resource] = self.request("resources/read", {"uri": listed["_meta"]["ui"]["resourceUri"]})["result"]["contents"]
        assert resource["mimeType"] == MIME_TYPE
        if self.page:
            self.page.close()
        self.page = self.browser.new_page(viewport={"width": width, "height": 100})
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        self.page.route("**", lambda route: self.serve(route, resource["text"]))
        self.page.expose_function("relay", self.relay)
        self.page.set_content(f'<!doctype html><html style="color-scheme: {theme}"><body style="margin: 0">')
        self.page.add_script_tag(path=Path(__file__).with_name("host.js"))
        setting = {
            "url": VIEW_URL,
            "input": arguments or {},
            "result": self.call(tool, **(arguments or {})),
            "capabilities": {"serverTools": {}, "updateModelContext": {}} if relays else {},
            "context": {"theme": theme},
        }
        self.page.evaluate("setting => openView(setting)", setting)
        return self.page.frame_locator("iframe")

    def serve(self, route, html):
        if route.request.url != VIEW_URL:
            self.faults.append(f"The view asked for {route.request.url}")
            return route.abort()
        route.fulfill(body=html, content_type="text/html", headers={"Content-Security-Policy": POLICY})

    def tell(self, **message):
        self.page.evaluate("message => tell(message)", message)

    def heard(self, condition):
        """Waits for a message from the view that meets a JavaScript condition on `it`."""
        return self.page.wait_for_function(f"heard.find(it => {condition})").json_value()
