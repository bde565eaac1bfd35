"""Runs Codex in a terminal with the hooks that `transit setup` wrote, and follows it in the inbox."""

import sys

from codex_cli import INTERACTIVE, Model
from machine import new_machine
from terminal import Terminal

COMMAND = {"cmd": "touch made", "sandbox_permissions": "require_escalated", "justification": "To make a file"}
STEPS = [[("mcp__transit__claim_task", {})], [("exec_command", COMMAND)], "I am out of ideas."]


def follow(machine):
    machine.transit("add", "Retry", "--queue")
    Model(lambda conversation: STEPS[conversation.turn]).write_settings(machine.home, machine.checkout)
    machine.transit("setup", "codex", "--write", "--allow")
    codex = Terminal(machine, [*INTERACTIVE, "Work on the next task."])
    codex.choose("Trust all and continue")
    codex.press("Enter")

    codex.see("Would you like to run")
    codex.until("the request in the inbox", lambda: machine.inbox() == {1: "permission"})
    codex.choose("Yes, proceed")
    codex.until("the stop in the inbox", lambda: machine.inbox() == {1: "stopped"})
    assert (machine.checkout / "made").exists()
    assert "I am out of ideas." in machine.transit("inbox")
    codex.until("the hooks to end", lambda: not machine.processes("hook"))
    print("codex: its prompt and its stop reached the inbox")


with new_machine(sys.argv[1]) as machine:
    follow(machine)
