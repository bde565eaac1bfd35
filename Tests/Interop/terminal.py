"""A program in a tmux pane, used as a person would use it."""

import os
import re
import signal
import time

from machine import eventually

# Clients ignore a key just after a menu has opened, and take Enter just after other keys for part of a paste.
KEY_PAUSE_SECONDS = 0.5
# The board ignores an answer for a moment after an item has changed, so that the user has time to read it.
READING_SECONDS = 1


class Terminal:
    def __init__(self, machine, command, variables=None):
        self.machine = machine
        settings = [part for name, value in (variables or {}).items() for part in ("-e", f"{name}={value}")]
        # The pane stays when its program ends, so that a failure can show the last screen.
        keep = ["start-server", ";", "set-option", "-g", "remain-on-exit", "on", ";"]
        start = ["new-session", "-d", "-x", "140", "-y", "50", "-c", machine.checkout, "-P", "-F", "#{pane_id}"]
        self.pane = machine.tmux(*keep, *start, *settings, "env", *command).strip()

    @classmethod
    def of_window(cls, machine, name):
        """Returns the terminal of a window that another program has opened."""
        terminal = cls.__new__(cls)
        terminal.machine = machine
        panes = machine.tmux("list-panes", "-a", "-F", "#{pane_id} #W").splitlines()
        terminal.pane = [line.split()[0] for line in panes if line.endswith(" " + name)][-1]
        return terminal

    def screen(self):
        return self.machine.tmux("capture-pane", "-p", "-t", self.pane)

    def until(self, what, look):
        return eventually(what, look, self.screen)

    def see(self, text):
        self.until(repr(text), lambda: text in self.screen())

    def press(self, *keys):
        self.machine.tmux("send-keys", "-t", self.pane, *keys)

    def enter(self, text):
        before = self.screen().count(text)
        self.press("-l", text)
        self.until(repr(text), lambda: self.screen().count(text) > before)
        time.sleep(KEY_PAUSE_SECONDS)
        self.press("Enter")

    def answer(self, item, key):
        """Reads an item in the inbox, and presses a key."""
        self.see(item)
        time.sleep(READING_SECONDS)
        self.press(key)

    def choose(self, option):
        """Picks an option from a client's numbered menu."""
        number = self.until(repr(option), lambda: re.search(rf"(\d)\. {option}", self.screen()))[1]
        time.sleep(KEY_PAUSE_SECONDS)
        self.press(number)

    def kill(self):
        os.kill(int(self.fact("pane_pid")), signal.SIGKILL)

    def has_ended(self):
        return self.fact("pane_dead") == "1"

    def fact(self, name):
        return self.machine.tmux("display-message", "-p", "-t", self.pane, f"#{{{name}}}").strip()


def open_inbox(machine):
    board = Terminal(machine, machine.transit_command())
    board.see("In Progress")
    board.press("i")
    return board
