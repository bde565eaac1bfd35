"""Runs Claude Code in a terminal, connected by `transit setup --write --allow` alone, and answers it from the board."""

import json
import re
import sys
import time

from claude_code import PROGRAM, Model, finish_first_run
from machine import new_machine
from terminal import Terminal, open_inbox

IDLE_SECONDS = 5


def start(machine, script):
    model = Model(script)
    finish_first_run(machine.home, machine.checkout)
    machine.transit("setup", "claude", "--write", "--allow")
    command = [PROGRAM, "--permission-mode", "default", "Work on the queue."]
    return model, Terminal(machine, command, model.environment())


def claim_in(conversation):
    """Returns the arguments that name the task which a conversation claimed with its first call."""
    grant, _ = json.JSONDecoder().raw_decode(conversation.results[0])
    return {"displayId": grant["task"]["displayId"], "claim": grant["claim"]}


def hand_over(conversation):
    return [("mcp__transit__update_task_status", {**claim_in(conversation), "status": "ready-for-review"})]


def touch(name):
    return [("Bash", {"command": f"touch {name}"})]


def one_task(conversation):
    steps = [[("mcp__transit__claim_task", {})], touch("allowed"), touch("denied"), touch("in-terminal")]
    if conversation.turn < len(steps):
        return steps[conversation.turn]
    if conversation.turn in (4, 6):
        return hand_over(conversation)
    return f"Turn {conversation.turn} is over."


def work_through(machine):
    machine.transit("add", "Retry", "--queue")
    board = open_inbox(machine)
    model, claude = start(machine, one_task)

    claude.see("Do you want to proceed?")
    asked = time.monotonic()
    claude.until("the request in the inbox", lambda: machine.inbox() == {1: "permission"})
    delay = time.monotonic() - asked
    assert delay < 10, delay
    board.answer("touch allowed", "a")
    board.answer("touch denied", "b")
    board.see("touch in-terminal")
    claude.choose("Yes")
    claude.see("Turn 5 is over.")
    assert {path.name for path in machine.checkout.iterdir()} == {".git", "allowed", "in-terminal"}
    assert machine.inbox() == {1: "review"}, machine.inbox()

    requests = len(model.requests)
    time.sleep(IDLE_SECONDS)
    assert len(model.requests) == requests, "It asked the model while it waited."
    machine.transit("send-back", "1", "-c", "Cap the backoff")
    claude.see("Turn 7 is over.")
    assert "Cap the backoff" in model.requests[requests].text
    assert machine.inbox() == {1: "review"}, machine.inbox()

    for turn in range(8, 12):
        claude.enter(f"Any news at {turn}?")
        claude.see(f"Turn {turn} is over.")
    claude.until("one waiting hook", lambda: len(machine.processes("hook")) == 1)
    machine.transit("approve", "1")
    claude.see("Turn 12 is over.")
    assert "approved" in model.requests[-1].text.partition("Turn 11 is over.")[2]
    assert machine.task(1)["status"] == "done"
    claude.until("the hooks to end with the task", lambda: not machine.processes("hook"))
    print(f"claude: worked through the loop; its first prompt reached the inbox in {delay:.1f} s")


def two_subagents(conversation):
    if part := re.search(r"You are subagent (\w+)", conversation.prompt):
        if conversation.turn == 0:
            return [("mcp__transit__claim_task", {})]
        if conversation.turn == 1:
            return touch(f"for-{claim_in(conversation)['displayId']}")
        return hand_over(conversation) if conversation.turn == 2 else f"Subagent {part[1]} has handed over."
    if conversation.turn > 0:
        return "The subagents have it."
    return [
        ("Agent", {"description": name, "prompt": f"You are subagent {name}.", "subagent_type": "general-purpose"})
        for name in ("one", "two")
    ]


def share_out(machine):
    for name in ("Retry", "Migrate"):
        machine.transit("add", name, "--queue")
    model, claude = start(machine, two_subagents)

    claude.until("a request on each task", lambda: machine.inbox() == {1: "permission", 2: "permission"})
    claims = [claim_in(request) for request in model.requests if "You are sub" in request.prompt and request.results]
    assert sorted(claim["displayId"] for claim in claims) == [1, 2], claims
    assert claims[0]["claim"] != claims[1]["claim"]
    claude.choose("Yes")
    claude.until("one handoff", lambda: sorted(machine.inbox().values()) == ["permission", "review"])
    [handed_over] = [number for number, kind in machine.inbox().items() if kind == "review"]
    assert [path.name for path in machine.checkout.glob("for-*")] == [f"for-{handed_over}"]
    claude.choose("No")
    claude.until("the refused request to go", lambda: "permission" not in machine.inbox().values())
    print("claude: two subagents held two tasks, and each request was shown on its own task")


def leave(machine, way):
    """Ends the client while a hook waits, which is for a permission unless the user can type a command."""
    machine.transit("add", "Retry", "--queue")
    steps = [[("mcp__transit__claim_task", {})], "I have stopped." if way == "/exit" else touch("asked")]
    _, claude = start(machine, lambda conversation: steps[conversation.turn])
    claude.until("an item in the inbox", machine.inbox)
    assert machine.processes("hook")
    if way == "/exit":
        assert machine.inbox() == {1: "stopped"}, machine.inbox()
        claude.enter(way)
    else:
        claude.kill()
    claude.until("the client to end", claude.has_ended)
    claude.until("its hooks to end", lambda: not machine.processes("hook"))
    assert "permission" not in machine.inbox().values()

    machine.transit("setup", "claude", "--remove")
    for name in (".claude.json", ".claude/settings.json"):
        path = machine.home / name
        assert not path.exists() or "transit" not in path.read_text(), path.read_text()
    print(f"claude: no hook outlived {way}")


for scene, *arguments in [(work_through,), (share_out,), (leave, "/exit"), (leave, "SIGKILL")]:
    with new_machine(sys.argv[1]) as machine:
        scene(machine, *arguments)
