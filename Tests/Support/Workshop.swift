import SystemKit
import TransitDomain

/// A machine with repositories and a stand-in agent that makes real commits. Its tmux server ends with it.
package final class Workshop: Sendable {
  /// The agent logs when it starts and ends. Before it commits, it runs the shell code that `script` has set for its task.
  private static let agent: String = """
    set -e
    echo "start $TRANSIT_TASK" >> "$HOME/log"
    transit claim > "$HOME/claimed-$TRANSIT_TASK"
    ls > "$HOME/saw-$TRANSIT_TASK"
    for script in "$HOME/script-all" "$HOME/script-$TRANSIT_TASK"; do [ ! -e "$script" ] || . "$script"; done
    echo work >> "$TRANSIT_TASK.txt"
    git add "$TRANSIT_TASK.txt"
    git commit -qm "Work on $TRANSIT_TASK"
    echo "end $TRANSIT_TASK" >> "$HOME/log"
    transit move "$TRANSIT_TASK" done -c Finished
    [ ! -e "$HOME/stay" ] || exec cat
    """

  package let box: Sandbox

  /// Makes a repository for each project, in a folder of the project's name.
  package init(_ box: Sandbox, projects: [String] = ["Orbit"]) throws {
    self.box = box
    try box.write("agent.sh", Self.agent)
    try box.write(".gitconfig", "[user]\nname = me\nemail = me@localhost\n[init]\ndefaultBranch = main\n")
    for name in projects {
      let script = """
        git init -q "$1" && cd "$1" && git commit -q --allow-empty -m Start
        git remote add origin "https://example.com/me/$1" && transit project link
        """
      try box.shell(script, name).succeeded()
    }
    try configure("")
  }

  deinit { _ = try? box.shell("tmux kill-server") }

  /// Writes `config.yml`, with the stand-in as the agent.
  package func configure(_ more: String) throws {
    try box.write("home/config.yml", "agent: stand-in\nagents:\n  stand-in: exec sh \"$HOME/agent.sh\"\n" + more)
  }

  /// Sets what the agent does first on a task, such as `T-1`, or on `all`.
  package func script(_ task: String, _ code: String) throws { try box.write("script-" + task, code + "\n") }

  package func queue(_ count: Int, in project: String = "Orbit") throws {
    for number in 1...count { try box.transit("add", "Task \(number)", "-p", project, "--queue") }
  }

  /// Starts `transit run` in the background, with its output in the file `output`. Returns its process id.
  package func startRunner(_ options: String = "") throws -> Int32 {
    try ChildProcess(
      ["sh", "-c", "exec transit run \(options) >> output 2>&1"], environment: box.environment, in: box.root
    )
    .startDetached()
  }

  package func log() throws -> [String] { try box.text(of: "log").lines.filter { !$0.isEmpty } }
  package func starts() throws -> [String] {
    try log().filter { $0.hasPrefix("start") }.map { String($0.dropFirst(6)) }
  }
  package func windows() throws -> [String] {
    try box.shell("tmux list-windows -a -F '#W'").text.lines.filter { !$0.isEmpty }
  }

  package func awaitReview(of number: Int) throws {
    try eventually("the handoff of T-\(number)") { try box.task(number).summary.status == .readyForReview }
  }

  package func awaitOutput(_ text: String) throws {
    try eventually("the runner to say \(text.quoted)") { try box.text(of: "output").contains(text) }
  }
}
