"""Photographs the check-in of a few sample tasks for the manual. It takes the binary and the picture's path."""

import shutil
import sys
import tempfile

from chat import Chat
from playwright.sync_api import sync_playwright

with sync_playwright() as playwright, tempfile.TemporaryDirectory() as home:
    chat = Chat(sys.argv[1], home, playwright.chromium.launch(executable_path=shutil.which("chromium")))
    chat.transit("project", "add", "Orbit", "-d", "Runs agents in phases")
    chat.transit("project", "add", "Harbor", "-d", "Previews for every branch")
    for project, name in [
        ("Orbit", "Retry failed phases"),
        ("Harbor", "Refresh the snapshots"),
        ("Harbor", "Sleep idle previews"),
        ("Orbit", "Share context between phases"),
    ]:
        chat.transit("add", name, "-p", project, "--queue")
    for number, agent in [("1", "codex"), ("2", "claude"), ("3", "claude")]:
        chat.transit("claim", number, "--author", agent)
    chat.transit("move", "1", "ready-for-review", "-c", "The backoff is capped at 30 s.", "--author", "codex")
    chat.transit("ask", "2", "When?", "--choice", "Nightly", "--choice", "On every merge", "--author", "claude")
    chat.transit("progress", "3", "running the tests", "--author", "claude")
    view = chat.show("check_in")
    view.get_by_text("Retry failed phases").wait_for()
    chat.page.wait_for_function("document.querySelector('iframe').clientHeight > 300")
    # The frame has grown, and is painted at its new size only in the animation frame after the next.
    chat.page.set_viewport_size({"width": 720, "height": chat.page.evaluate("document.body.scrollHeight")})
    view.locator("body").evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    chat.page.screenshot(path=sys.argv[2])
    chat.close()
