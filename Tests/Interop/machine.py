"""A user's machine for a test: a throwaway home folder, an empty environment, and tmux on a socket of its own."""

import json
import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path


def eventually(what, look, explain=str, seconds=60):
    """Returns the first true result of `look()`. If none comes in time, it fails with the text of `explain()`."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}.\n{explain()}"
        time.sleep(0.05)
    return found


class Machine:
    """Has one project, whose checkout is `checkout`. Its tasks are in a folder that only a variable names."""

    def __init__(self, binary, home):
        self.binary = str(binary)
        self.home = home
        self.checkout = home / "orbit"
        self.environment = {"PATH": "/usr/bin:/bin", "HOME": str(home), "LANG": "C.UTF-8", "SHELL": "/bin/bash"}
        (home / ".gitconfig").write_text("[user]\nname = me\nemail = me@localhost\n")
        self.run("git", "init", "-q", "-b", "main", self.checkout)
        self.git("commit", "-q", "--allow-empty", "-m", "Start")
        self.transit("project", "add", "Orbit", "-d", "Phases", "--repo", self.checkout)

    def run(self, *command):
        done = subprocess.run(command, cwd=self.home, env=self.environment, capture_output=True, text=True, timeout=60)
        assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
        return done.stdout

    def install(self, name, program):
        """Puts a client on the PATH under its usual name."""
        (self.home / "bin").mkdir()
        (self.home / "bin" / name).symlink_to(program)
        self.environment["PATH"] = f"{self.home}/bin:/usr/bin:/bin"

    def git(self, *arguments):
        return self.run("git", "-C", self.checkout, *arguments)

    def transit_command(self, *arguments):
        """Clients are not told where the tasks are, so they find them only through what setup wrote."""
        return ["env", f"TRANSIT_HOME={self.home}/my tasks", self.binary, *arguments]

    def transit(self, *arguments):
        return self.run(*self.transit_command(*arguments))

    def task(self, number):
        return json.loads(self.transit("show", str(number), "--json"))

    def inbox(self):
        """Returns the kind of each inbox item, by the number of its task."""
        return {item["displayId"]: item["kind"] for item in json.loads(self.transit("inbox", "--json"))}

    def processes(self, subcommand=None):
        """Returns the environment of each process that has this home folder, by its id. A subcommand narrows them."""
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            try:
                if subcommand and (folder / "cmdline").read_bytes().split(b"\0")[1:2] != [subcommand.encode()]:
                    continue
                settings = os.fsdecode((folder / "environ").read_bytes()).split("\0")
                if f"HOME={self.home}" in settings:
                    found[int(folder.name)] = dict(setting.split("=", 1) for setting in settings if setting)
            except (FileNotFoundError, ProcessLookupError, PermissionError):
                continue  # It has ended, or it is another user's.
        return found

    def tmux(self, *arguments):
        return self.run("tmux", "-S", self.home / "tmux", "-f", "/dev/null", *arguments)


@contextmanager
def new_machine(binary):
    # Codex's sandbox lets commands write in /tmp, so a home folder there would not be protected as a real one is.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        machine = Machine(Path(binary).resolve(), Path(folder).resolve())
        try:
            yield machine
        finally:
            if (machine.home / "tmux").exists():
                machine.tmux("kill-server")
            # A client still writes to its home folder while it ends.
            eventually("its processes to end", lambda: not machine.processes(), lambda: str(list(machine.processes())))
