"""Has `transit run` take a task from the queue to a merge, with and without a plan real clients."""

import json
import re
import sys
from pathlib import Path

import claude_code
import codex_cli
from machine import eventually, new_machine
from terminal import Terminal, open_inbox

CLAIM = [("mcp__transit__claim_task", {})]
HAND_OVER = [("mcp__transit__update_task_status", {"displayId": 1, "status": "done", "comment": "Look"})]

SPEC = [
    (
        "mcp__transit__update_task_status",
        {"displayId": 1, "status": "ready-for-implementation", "spec": "- [ ] Make it"},
    )
]


def run_queue(machine, name, program, variables=None, job=()):
    """Puts the client on the PATH under its usual name, and starts the runner in a terminal."""
    machine.install(name, program)
    machine.environment.update(variables or {})
    machine.transit("setup", name, "--write", "--allow")
    machine.transit("add", "Add a file")
    machine.transit("queue", "1", *job)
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


def prepare_claude(machine):
    claude_code.finish_first_run(machine.home, machine.checkout)
    # This is how a user chooses to be asked. Transit itself sets no permission mode.
    (machine.home / ".claude").mkdir()
    (machine.home / ".claude/settings.json").write_text(json.dumps({"permissions": {"defaultMode": "default"}}))


def start_codex(machine, model, job=()):
    model.write_settings(machine.home, machine.checkout)
    runner, codex = run_queue(machine, "codex", codex_cli.PROGRAM, job=job)
    codex.choose("Trust all and continue")
    codex.press("Enter")
    return runner, codex


def with_claude(machine):
    def commit(word):
        return [("Bash", {"command": f"echo {word} >> made && git add made && git commit -m {word}"})]

    steps = [CLAIM, commit("one"), HAND_OVER, "Handed over.", CLAIM, commit("two"), HAND_OVER]
    model = claude_code.Model(lambda conversation: (steps + ["Handed over again."])[min(conversation.turn, 7)])
    prepare_claude(machine)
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
    runner, codex = start_codex(machine, model)
    codex.see("Handed over.")
    assert "workspace-write" in model.requests[0].text
    assert json.loads(machine.transit("diff", "1", "--json"))["uncommitted"] == ["made"], model.requests[-1].results
    merge(machine, runner, "one\n")
    print("codex: started from the queue, and its uncommitted work was merged")


def claude_plans(machine):
    """It asks with its own tool, plans in its own plan mode, and builds in the same conversation."""
    question = {"question": "Which word?", "header": "Word", "multiSelect": False}
    question["options"] = [{"label": word, "description": word} for word in ("one", "two")]

    def script(conversation):
        if conversation.turn in (3, 5):
            path = re.findall(r"/\S+/plans/[\w-]+\.md", conversation.text)[-1]
            return [("Write", {"file_path": path, "content": f"# Version {conversation.turn}\n- [ ] Make it"})]
        leave = [("ExitPlanMode", {})]
        steps = {
            0: CLAIM,
            1: [("EnterPlanMode", {})],
            2: [("AskUserQuestion", {"questions": [question]})],
            4: leave,
            6: leave,
        }
        return {**steps, 7: [("Bash", {"command": "echo two > made"})], 8: HAND_OVER}.get(
            conversation.turn, "Handed over."
        )

    model = claude_code.Model(script)
    prepare_claude(machine)
    runner, claude = run_queue(machine, "claude", claude_code.PROGRAM, model.environment(), ["--plan"])
    board = open_inbox(machine)
    board.answer("Which word?", "2")
    board.answer("Version 3", "b")
    board.enter("Shorter, please")
    board.answer("Version 5", "a")
    # The approval has widened no permission, so the next command is still asked about.
    claude.until("the request in the inbox", lambda: machine.inbox() == {1: "permission"})
    claude.choose("Yes")
    results = model.requests[-1].results
    assert '"two"' in results[2] and "Shorter, please" in results[4], results
    assert "Now build it" in model.requests[-1].text
    merge(machine, runner, "two\n")
    print("claude: its own question and plan were answered in the inbox, and it built the plan")


def codex_plans(machine):
    wait = [("mcp__transit__wait_for_reply", {"displayId": 1})]
    steps = [CLAIM, SPEC, wait, [("exec_command", {"cmd": "echo one > made"})], HAND_OVER, "Handed over."]
    model = codex_cli.Model(lambda conversation: steps[conversation.turn])
    runner, codex = start_codex(machine, model, ["--plan"])
    runner.see("T-1 has a spec")
    assert "plan" in model.requests[1].results[0] and machine.task(1)["spec"] == "- [ ] Make it"
    machine.transit("approve", "1")
    codex.see("Handed over.")
    assert "Now build it" in model.requests[-1].results[2]
    merge(machine, runner, "one\n")
    print("codex: planned, and built the approved spec in the same conversation")


for scene in (with_claude, with_codex, claude_plans, codex_plans):
    with new_machine(sys.argv[1]) as machine:
        scene(machine)
