"""Starts Claude Code in a tmux server that is older than its profile, lets it stall, and wakes it with a comment."""

import json
import sys
import time

from claude_code import PROGRAM, Model, finish_first_run
from machine import new_machine
from model_server import ApiError
from terminal import KEY_PAUSE_SECONDS, Terminal

CLAIM = [("mcp__transit__claim_task", {})]
COMMENT = "Please carry on"


def start(machine, step):
    """Has the agent claim its task and take one step. It goes on only once it has read the comment."""

    def script(conversation):
        if COMMENT in conversation.text:
            return "I am awake."
        return step(conversation) if conversation.turn > 0 else CLAIM

    model = Model(script)
    machine.tmux("new-session", "-d", "-x", "140", "-y", "50", "cat")
    profile = machine.home / "work-profile"
    profile.mkdir()
    finish_first_run(profile, machine.checkout)
    (profile / "settings.json").write_text(json.dumps({"permissions": {"defaultMode": "default"}}))
    machine.install("claude", PROGRAM)
    machine.environment.update(model.environment(), CLAUDE_CONFIG_DIR=str(profile), TMUX=f"{machine.home}/tmux,0,0")
    machine.transit("setup", "claude", "--write", "--allow")
    machine.transit("add", "Retry")
    machine.transit("start", "1")
    return Terminal.of_window(machine, "T-1")


def wake(machine, claude, cause):
    claude.until("the stall in the inbox", lambda: machine.inbox() == {1: "stopped"})
    assert "stalled: idle" in machine.transit("inbox")
    machine.transit("comment", "1", COMMENT)
    claude.see("I am awake.")
    assert list(machine.home.glob("work-profile/projects/*")) and not (machine.home / ".claude").exists()
    print(f"claude: stalled after {cause}, and woken by a comment, under the starter's profile")


def api_error(machine):
    def refuse(_):
        raise ApiError

    wake(machine, start(machine, refuse), "an API error")


def escape(machine):
    claude = start(machine, lambda _: [("Bash", {"command": "mkdir other"})])
    claude.until("the request in the inbox", lambda: machine.inbox() == {1: "permission"})
    claude.press("Escape")
    claude.see("Interrupted")
    # Claude Code then offers another permission mode, which a second Esc declines.
    time.sleep(4 * KEY_PAUSE_SECONDS)
    claude.press("Escape")
    wake(machine, claude, "Esc at a prompt")


def server_left_running(machine):
    serve = [("Bash", {"command": "tail -f /dev/null", "run_in_background": True})]
    claude = start(machine, lambda talk: serve if talk.turn == 1 else "Which port?")
    claude.choose("Yes")
    wake(machine, claude, "leaving a server running")


for scene in (api_error, escape, server_left_running):
    with new_machine(sys.argv[1]) as machine:
        scene(machine)
