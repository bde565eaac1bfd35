"""Has `codex exec` work through one task in a git worktree, with only the settings that `transit setup` wrote."""

import shlex
import subprocess
import sys

from codex_cli import PROGRAM, Model
from machine import eventually, new_machine

HANDOFF = ("update_task_status", {"displayId": 1, "status": "ready-for-review", "comment": "Look"})
WAIT = ("wait_for_reply", {"displayId": 1})
LOOP = [
    ("claim_task", {}),
    *[("report_progress", {"displayId": 1, "activity": f"step {step}", "tick": [step]}) for step in range(1, 9)],
    ("ask_person", {"displayId": 1, "question": "When?", "choices": ["Nightly", "On merge"]}),
    WAIT,
    HANDOFF,
    WAIT,
    ("update_metadata", {"displayId": 1, "metadata": {"ci.build": "7"}, "brief": True}),
    HANDOFF,
    WAIT,
]
REPLIES = [["answer", "1", "2"], ["send-back", "1", "-c", "Cap the backoff"], ["approve", "1"]]


def work_through(machine):
    worktree = machine.home / "work"
    machine.git("worktree", "add", "-q", "-b", "retry", worktree)
    (worktree / "retry.py").write_text("LIMIT = 3\n")
    machine.transit("add", "Retry", "--queue", "-d", "- [ ] A step\n" * 8)
    calls = [("mcp__transit__" + tool, arguments) for tool, arguments in LOOP] + [
        ("exec_command", {"cmd": shlex.join(machine.transit_command("add", "From the sandbox"))}),
        ("mcp__transit__respond", {"displayId": 1, "action": "queue"}),
    ]
    model = Model(lambda conversation: calls[conversation.turn : conversation.turn + 1] or "Done.")
    model.write_settings(machine.home, machine.checkout)
    machine.transit("setup", "codex", "--write", "--allow")

    log = machine.home / "log"
    with log.open("w") as output:
        codex = subprocess.Popen(
            [PROGRAM, "exec", "Work on the next task."],
            cwd=worktree,
            env={**machine.environment, "SSH_AUTH_SOCK": str(machine.home / "agent")},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        for reply in REPLIES:
            eventually("an item in the inbox", machine.inbox, log.read_text)
            assert machine.task(1)["agent"]["name"] == "codex"
            [server] = machine.processes("mcp").values()
            assert server["SSH_AUTH_SOCK"] == str(machine.home / "agent"), server
            machine.transit(*reply)
        assert codex.wait(60) == 0, log.read_text()
    finally:
        codex.kill()

    *results, sandboxed, responded = model.requests[-1].results
    heard = [result for result, step in zip(results, LOOP, strict=True) if step is WAIT]
    for result, words in zip(heard, ["On merge", "Cap the backoff", "approved"], strict=True):
        assert words in result, result
    assert "use Transit's MCP tools" in sandboxed, sandboxed
    assert "requires approval" in responded, responded
    task = machine.task(1)
    assert task["status"] == "done" and task["description"].count("[x]") == 8, task
    assert task["metadata"] == {"git.branch": "retry", "git.worktree": str(worktree), "ci.build": "7"}, task
    cost = sum(len(result.encode()) for result in results)
    assert cost < 5000, cost
    print(f"codex: worked through the loop in {len(results)} calls, on {cost} bytes of answers")


with new_machine(sys.argv[1]) as machine:
    work_through(machine)
