"""Has the real Codex CLI work through one task in a git worktree, on a scripted model, while a person replies."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import codex_cli_bin

HANDOFF = ("update_task_status", {"displayId": 1, "status": "ready-for-review", "comment": "Look"})
WAIT = ("wait_for_reply", {"displayId": 1})
SCRIPT = [
    ("claim_task", {}),
    *[("report_progress", {"displayId": 1, "activity": f"step {step}", "tick": [step]}) for step in range(1, 9)],
    ("ask_person", {"displayId": 1, "question": "When?", "choices": ["Nightly", "On merge"]}),
    WAIT,
    HANDOFF,
    WAIT,
    HANDOFF,
    WAIT,
]
REPLIES = [["answer", "1", "2"], ["send-back", "1", "-c", "Cap the backoff"], ["approve", "1"]]
SETTINGS = """model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
web_search = "disabled"

[analytics]
enabled = false

[features]
plugins = false
apps = false

[model_providers.scripted]
name = "scripted"
base_url = "http://127.0.0.1:{port}/v1"
wire_api = "responses"
"""
results = []


class Model(BaseHTTPRequestHandler):
    """Makes the script's next call, and keeps what the earlier ones returned."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        results[:] = [item["output"] for item in request["input"] if item.get("type") == "function_call_output"]
        turn = len(results)
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
        if turn < len(SCRIPT):
            name, arguments = SCRIPT[turn]
            item = {
                "type": "function_call",
                "call_id": f"call{turn}",
                "namespace": "mcp__transit",
                "name": name,
                "arguments": json.dumps(arguments),
            }
        response = {"id": f"turn{turn}"}
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in [
            {"type": "response.created", "response": response},
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": response},
        ]:
            self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass


def work_through(binary, home):
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TRANSIT_HOME": str(home / "tasks")}

    def run(*command):
        return subprocess.run(command, cwd=home, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout

    run("git", "init", "-q", "-b", "main", "orbit")
    git = ["git", "-C", "orbit", "-c", "user.name=me", "-c", "user.email=me@localhost"]
    run(*git, "commit", "-q", "--allow-empty", "-m", "Start")
    run(*git, "remote", "add", "origin", "git@example.com:me/orbit.git")
    run(*git, "worktree", "add", "-q", "-b", "retry", "../work")
    run(binary, "project", "add", "Orbit", "-d", "Phases", "--repo", "https://example.com/me/orbit")
    run(binary, "add", "Retry", "--queue", "-d", "- [ ] A step\n" * 8)

    model = HTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    (home / ".codex").mkdir()
    (home / ".codex/config.toml").write_text(SETTINGS.format(port=model.server_port))
    run(binary, "setup", "codex", "--write")

    # Setup grants no permission, so the run does.
    allow = [
        "-c",
        'mcp_servers.transit.default_tools_approval_mode="approve"',
        "-c",
        "mcp_servers.transit.required=true",
    ]
    command = [Path(codex_cli_bin.__file__).parent / "bin/codex", "exec", *allow, "Work on the next task."]
    with open(home / "log", "w") as log:
        codex = subprocess.Popen(
            command, cwd=home / "work", env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    try:
        deadline = time.monotonic() + 180
        for reply in REPLIES:
            while run(binary, "inbox", "--count") == "0\n":
                assert codex.poll() is None and time.monotonic() < deadline, (home / "log").read_text()
                time.sleep(0.02)
            assert json.loads(run(binary, "show", "1", "--json"))["agent"]["name"] == "codex"
            run(binary, *reply)
        assert codex.wait(60) == 0, (home / "log").read_text()
    finally:
        codex.kill()

    heard = [str(result) for result, step in zip(results, SCRIPT, strict=True) if step is WAIT]
    for result, words in zip(heard, ["On merge", "Cap the backoff", "approved"], strict=True):
        assert words in result, result
    task = json.loads(run(binary, "show", "1", "--json"))
    assert task["status"] == "done" and task["description"].count("[x]") == 8, task
    assert task["metadata"] == {"git.branch": "retry", "git.worktree": str(home / "work")}, task
    cost = sum(len(str(result).encode()) for result in results)
    assert cost < 5000, cost
    print(f"codex: worked through the loop in {len(results)} calls, on {cost} bytes of answers")


with tempfile.TemporaryDirectory() as folder:
    work_through(sys.argv[1], Path(folder).resolve())
