"""Runs Codex in a terminal with the hooks that `transit setup` wrote, and follows it in the inbox."""

import sys

from codex_cli import PROGRAM, Model
from machine import new_machine
from terminal import Terminal

COMMAND = {"cmd": "touch made", "sandbox_permissions": "require_escalated", "justification": "To make a file"}
STEPS = [[("mcp__transit__claim_task", {})], [("exec_command", COMMAND)], "I am out of ideas."]


def start(machine, *options):
    codex = Terminal(machine, [PROGRAM, *options, "Work on the next task."])
    codex.choose("Trust all and continue")
    codex.press("Enter")
    codex.see("Would you like to run")
    codex.until("the request in the inbox", lambda: machine.inbox() == {1: "permission"})
    return codex


def attach(machine):
    """Returns what `transit attach` says, or the screen that it shows."""
    terminal = Terminal(machine, ["env", "-u", "TMUX", *machine.transit_command("attach", "1")])
    terminal.until("an outcome", lambda: terminal.has_ended() or "Would you like to run" in terminal.screen())
    return machine.tmux("capture-pane", "-p", "-J", "-S", "-", "-t", terminal.pane)


def alone(machine):
    codex = start(machine, "--no-daemon")
    assert "Would you like to run" in attach(machine)
    codex.choose("Yes, proceed")
    codex.until("the stop in the inbox", lambda: machine.inbox() == {1: "stopped"})
    assert (machine.checkout / "made").exists()
    assert "I am out of ideas." in machine.transit("inbox")
    codex.until("the hooks to end", lambda: not machine.processes("hook"))
    print("codex: its prompt and its stop reached the inbox")


def with_a_shared_server(machine):
    server = Terminal(machine, [PROGRAM, "app-server", "--listen", "unix://"])
    server.until("its socket", lambda: list(machine.home.glob(".codex/**/*.sock")))
    start(machine)
    assert "knows no open tmux pane" in attach(machine)
    server.kill()
    server.until("the hooks to end", lambda: not machine.processes("hook"))
    print("codex: the pane of its shared server was not taken for the agent's")


for scene in (alone, with_a_shared_server):
    with new_machine(sys.argv[1]) as machine:
        machine.transit("add", "Retry", "--queue")
        Model(lambda conversation: STEPS[conversation.turn]).write_settings(machine.home, machine.checkout)
        machine.transit("setup", "codex", "--write", "--allow")
        scene(machine)
