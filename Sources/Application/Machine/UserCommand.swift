import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// A shell command from `config.yml`. A task reaches it only as variables, and never as a part of the command's text.
struct UserCommand {
  private static let outputLimit: Int = 64 << 10

  let script: String
  let variables: [String: String]
  let folder: String

  /// Runs the command, and returns the end of its output as plain text. If it takes too long, the output says so.
  /// - Parameter setting: The setting that raises the limit, if there is one.
  func run(timeLimit seconds: Int, setBy setting: String? = "check-timeout") throws -> (status: Int, output: String) {
    let environment = GitEnvironment.inherited.merging(variables) { $1 }
    let result = try ChildProcess(["sh", "-c", script], environment: environment, in: folder)
      .run(within: .seconds(seconds), keepingLast: Self.outputLimit)
    let output = Self.withoutColors(result.output).trimmed
    guard let status = result.status else {
      let advice = setting.map { " Set \($0) to allow more." } ?? ""
      return (124, output + "\n\nIt was stopped after \(seconds.counting("second")).\(advice)")
    }
    return (status, output)
  }

  private static func withoutColors(_ text: String) -> String {
    text.split(separator: "\u{1B}[", omittingEmptySubsequences: false).enumerated().map { index, piece in
      index == 0 ? piece : piece.drop { !$0.isLetter }.dropFirst()
    }.joined()
  }
}

extension UserCommand {
  /// Makes a command that ends with its first line that fails.
  ///
  /// The shell's own `-e` overlooks a line such as `cd app && make` or `! grep TODO *`. So the status is also tested after
  /// each complete command, and the shell says where those end.
  init(stoppingAtFailure script: String, variables: [String: String], folder: String) throws {
    var commands: [String] = []
    var pending = ""
    for line in script.trimmed.lines.dropLast() {
      pending += line + "\n"
      guard
        try ChildProcess(["sh", "-n"]).run(input: Array("{\n\(pending)}\n".utf8), timeout: .seconds(60)).status == 0
      else { continue }
      // A script that says `set +e` deals with failures itself.
      commands.append(pending + "case $?$- in 0*) ;; *e*) exit 1;; *) (exit $?);; esac\n")
      pending = ""
    }
    let last = script.trimmed.lines.last ?? ""
    self.init(script: "set -e; " + commands.joined() + pending + last, variables: variables, folder: folder)
  }
}

extension ReviewService {
  /// Returns the variables that every command from `config.yml` gets. One that has no value is empty.
  /// - Parameter made: The task's worktree, if the task may not name it.
  package func variables(for task: TaskSummary, in project: Project, at made: TaskWorktree? = nil) throws
    -> [String: String]
  {
    let worktree = made?.path ?? worktree(of: task)
    let facts = [
      "TASK": task.typedID, "TASK_ID": task.id.text, "NAME": task.name, "PROJECT": project.name,
      "TYPE": task.type.rawValue, "STATUS": task.status.rawValue, "PRIORITY": task.priority.rawValue,
      "BRANCH": made?.branch ?? task.branch, "WORKTREE": worktree, "CHECKOUT": try checkout(of: project),
      "PORT": try worktree.map { String(try ports.first(in: $0, of: task.id)) }, "HOME": store.places.home,
    ]
    return Dictionary(uniqueKeysWithValues: facts.map { ("TRANSIT_" + $0.key, $0.value ?? "") })
  }

  var ports: WorktreePorts { WorktreePorts(in: store.places) }
}
