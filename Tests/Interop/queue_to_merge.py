"""Has `transit run` take a task from the queue to a merge, with the real Claude Code and with the real Codex."""

import json
import sys
from pathlib import Path

import claude_code
import codex_cli
from machine import eventually, new_machine
from terminal import Terminal

CLAIM = [("mcp__transit__claim_task", {})]
HAND_OVER = [("mcp__transit__update_task_status", {"displayId": 1, "status": "done", "comment": "Look"})]


def run_queue(machine, name, program, variables=None):
    """Puts the client on the PATH under its usual name, and starts the runner in a terminal."""
    machine.install(name, program)
    machine.environment.update(variables or {})
    machine.transit("setup", name, "--write", "--allow")
    machine.transit("add", "Add a file", "--queue")
    runner = Terminal(machine, machine.transit_command("run"))
    runner.see(f"Started {name} on T-1")
    return runner, Terminal.of_window(machine, "T-1")


def merge(machine, runner, content):
    runner.see("T-1 is ready for review")
    machine.transit("merge", "1")
    assert (machine.checkout / "made").read_text() == content
    assert machine.task(1)["code"] == "merged"
    assert machine.git("branch").split() == ["*", "main"] and not Path(f"{machine.checkout}.worktrees").exists()
    assert "T-1" not in machine.tmux("list-windows", "-a", "-F", "#W")
    eventually("the client to end", lambda: not machine.processes("mcp") and not machine.processes("hook"))


def with_claude(machine):
    def commit(word):
        return [("Bash", {"command": f"echo {word} >> made && git add made && git commit -m {word}"})]

    steps = [CLAIM, commit("one"), HAND_OVER, "Handed over.", CLAIM, commit("two"), HAND_OVER]
    model = claude_code.Model(lambda conversation: (steps + ["Handed over again."])[min(conversation.turn, 7)])
    claude_code.finish_first_run(machine.home, machine.checkout)
    # This is how a user chooses to be asked. Transit itself sets no permission mode.
    (machine.home / ".claude").mkdir()
    (machine.home / ".claude/settings.json").write_text(json.dumps({"permissions": {"defaultMode": "default"}}))
    runner, claude = run_queue(machine, "claude", claude_code.PROGRAM, model.environment())
    claude.choose("Yes")
    claude.see("Handed over.")
    claude.enter("/exit")
    runner.until("the client to end", lambda: not machine.processes("window"))
    machine.transit("send-back", "1", "-c", "Add a second line")
    runner.see("Restarted claude on T-1")
    claude = Terminal.of_window(machine, "T-1")
    claude.choose("Yes")
    claude.see("Handed over again.")
    assert "Add a second line" in model.requests[-1].results[3]
    merge(machine, runner, "one\ntwo\n")
    print("claude: started from the queue, resumed after a send-back, and merged")


def with_codex(machine):
    work = [("exec_command", {"cmd": "echo one > made; git add made && git commit -m One"})]
    model = codex_cli.Model(lambda conversation: [CLAIM, work, HAND_OVER, "Handed over."][conversation.turn])
    model.write_settings(machine.home, machine.checkout)
    runner, codex = run_queue(machine, "codex", codex_cli.PROGRAM)
    codex.choose("Trust all and continue")
    codex.press("Enter")
    codex.see("Handed over.")
    assert "workspace-write" in model.requests[0].text
    assert json.loads(machine.transit("diff", "1", "--json"))["uncommitted"] == ["made"], model.requests[-1].results
    merge(machine, runner, "one\n")
    print("codex: started from the queue, and its uncommitted work was merged")


for scene in (with_claude, with_codex):
    with new_machine(sys.argv[1]) as machine:
        scene(machine)
