import TerminalKit

extension Configuration {
  /// The text of a new `config.yml`. It explains each setting, and lists every action, in comments.
  package static var starter: String {
    var lines = [
      "# Transit's settings for this machine. An open board reloads them when you save this file.", "",
      "# Ring the terminal's bell when a new item reaches your inbox.", "bell: false", "",
      "# Run a command for each new item in the inbox.", #"# notify: notify-send "$TRANSIT_TASK" "$TRANSIT_TEXT""#, "",
      starterProjects, "",
      starterCommands, "",
      "# Give an action a key, a list of keys, or [] for none. If you reuse a key, its default action loses it.",
      "# A key is a character, C-x (Ctrl), M-x (Alt), or one of: space enter esc tab S-tab up down left right home end pgup pgdn.",
      "keys:",
    ]
    var listed: Set<String> = []
    for section in KeySection.all {
      let actions = section.actions.filter { listed.insert($0.name).inserted }
      guard !actions.isEmpty else { continue }
      lines += ["", "  ## \(section.title)"]
      lines += actions.map { action in
        let keys = action.defaultKeys.map { $0.name.allSatisfy(\.isLetter) ? $0.name : "\"\($0.name)\"" }
        return "  # \(action.name): [\(keys.joined(separator: ", "))]".padded(to: 36) + " # " + action.title
      }
    }
    return lines.joined(separator: "\n") + "\n"
  }

  private static let starterProjects: String = #"""
    # The agent that W, `transit start` and `transit run` start. By default it is claude if that is installed, and
    # otherwise codex. To use another program, give its command under "agents". It runs in the task's worktree.
    # agent: claude
    # agents:
    #   mine: my-agent "$TRANSIT_PROMPT"

    # What is added to the prompt of an agent that plans, and of one that builds. A project can have its own.
    # instructions:
    #   plan: Keep it under forty lines.
    #   build: Run the linter before you hand over.

    # How each project's work is started, checked and merged. Every line is optional.
    # projects:
    #   Orbit:
    #     base: develop       # The branch to start from and merge into, if not the repository's default.
    #     prepare: npm ci     # Runs in each new worktree, before an agent or a check starts there.
    #     check: npm test     # Runs after each handoff. It runs the agent's code, outside the agent's sandbox.
    #     check-timeout: 900  # The seconds that prepare, check and a merge command may each take.
    #     cleanup: make down  # Runs in a task's worktree before that is removed.
    #     merge: squash       # One of merge, squash, pr, off and {run: COMMAND}.
    #     agent: codex        # The agent to start on this project's tasks.
    #     push: true          # Pushes each handoff and each merge to the repository's remote.
    """#

  private static let starterCommands: String = #"""
    # Your own commands. Each runs in the selected task's worktree, or else its project's checkout, and gets TRANSIT_TASK,
    # TRANSIT_NAME, TRANSIT_PROJECT, TRANSIT_BRANCH, TRANSIT_WORKTREE, TRANSIT_PORT and TRANSIT_CHECKOUT. Put each in double quotes.
    # commands:
    #   - key: O
    #     name: Open in lazygit
    #     run: lazygit
    #     terminal: true
    """#
}
