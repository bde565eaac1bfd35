import TerminalKit

extension Configuration {
  /// The text of a new `config.yml`. It explains each setting, and lists every action, in comments.
  package static var starter: String {
    var lines = [
      "# Transit's settings for this machine. An open board takes them up as you save.", "",
      "# Ring the terminal's bell when something comes to need you.", "bell: false", "",
      "# Run a command for each new item in the inbox.", #"# notify: notify-send "$TRANSIT_TASK" "$TRANSIT_TEXT""#, "",
      starterProjects, "",
      starterCommands, "",
      "# Give an action a key, a list of keys, or [] for none. A key that you give is taken from its default action.",
      "# A key is a character, C-x, M-x, or one of: space enter esc tab S-tab up down left right home end pgup pgdn.",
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
    # The agent that W and `transit run` start. claude and codex are built in, and any other is one line.
    # agent: claude
    # agents:
    #   mine: my-agent "$TRANSIT_PROMPT"

    # How each project's work is checked and merged. Every line is optional.
    # projects:
    #   Orbit:
    #     base: develop       # The branch to merge into, if it is not the repository's default one.
    #     prepare: npm ci     # Makes a fresh copy of the repository ready for work.
    #     check: npm test     # Runs after each handoff. It runs the agent's code, outside the agent's sandbox.
    #     merge: squash       # One of merge, squash, off and {run: COMMAND}.
    #     agent: codex        # The agent to start on this project's tasks.
    #     push: true          # Pushes each handoff and each merge to the repository's remote.
    """#

  private static let starterCommands: String = #"""
    # Your own commands. Each runs in the selected task's worktree, or else its project's checkout, and gets TRANSIT_TASK,
    # TRANSIT_NAME, TRANSIT_PROJECT, TRANSIT_BRANCH, TRANSIT_WORKTREE and TRANSIT_CHECKOUT. Put each in double quotes.
    # commands:
    #   - key: D
    #     name: Open in lazygit
    #     run: lazygit
    #     terminal: true
    """#
}
