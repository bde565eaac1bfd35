import GitKit
import SystemKit
import TransitDomain

/// A small repository with a branch in the middle of its work, so that each review of the demo has a real diff.
struct DemoRepository {
  static let orbit: DemoRepository = DemoRepository(
    name: "orbit", branch: "retry-phases",
    start: ["run.go": runner(calling: "phase.Run(log)", otherwise: #"fmt.Errorf("%s failed: %w", phase.Name, err)"#)],
    committed: [
      "run.go": runner(
        calling: "retry(phase, log)", otherwise: #"fmt.Errorf("%s failed %d times: %w", phase.Name, attempts, err)"#),
      "retry.go": retry,
    ],
    uncommitted: ["README.md": "A phase that fails is tried three times."])

  static let lantern: DemoRepository = DemoRepository(
    name: "lantern", branch: "highlight", start: ["show.py": "def show(line, pattern):\n    print(line)"],
    committed: [
      "show.py":
        "def show(line, pattern):\n    # Each match is drawn in reverse video.\n    print(pattern.sub(lambda match: f\"\\033[7m{match[0]}\\033[0m\", line))"
    ],
    uncommitted: [:])

  let name: String
  let branch: String
  let start: [String: String]
  let committed: [String: String]
  let uncommitted: [String: String]

  /// Makes the repository and a worktree for a task, and returns the worktree. Returns nil where git is not installed.
  func make(in parent: String, for task: TaskSummary, with worktrees: TaskWorktrees) throws -> TaskWorktree? {
    guard Git.isInstalled else { return nil }
    let folder = parent + "/" + name
    try SampleRepository.create(at: folder, branch: "main", author: "demo")
    try Self.commit(start, in: folder, "Start " + name)
    return try worktrees.make(for: task, in: folder, at: "main", branch: branch)
  }

  /// Does the sample task's work.
  func work(on task: String, in folder: String) throws {
    try Self.commit(committed, in: folder, task)
    for (name, text) in uncommitted { try File(folder + "/" + name, .replace).write(text + "\n") }
  }

  private static func commit(_ files: [String: String], in folder: String, _ message: String) throws {
    for (name, text) in files { try File(folder + "/" + name, .replace).write(text + "\n") }
    try SampleRepository.commitAll(in: folder, message: message)
  }

  private static func runner(calling call: String, otherwise error: String) -> String {
    """
    package orbit

    // Run runs the phases in order, and stops at the first that fails.
    func Run(phases []Phase, log *Log) error {
    \tfor _, phase := range phases {
    \t\tif err := \(call); err != nil {
    \t\t\treturn \(error)
    \t\t}
    \t}
    \treturn nil
    }
    """
  }

  private static let retry: String = """
    package orbit

    const attempts = 3

    func retry(phase Phase, log *Log) (err error) {
    \twait := 2 * time.Second
    \tfor attempt := 1; attempt <= attempts; attempt++ {
    \t\tif err = phase.Run(log.Attempt(attempt)); err == nil {
    \t\t\treturn nil
    \t\t}
    \t\ttime.Sleep(wait + rand.N(wait/4))
    \t\twait = min(2*wait, 30*time.Second)
    \t}
    \treturn err
    }
    """
}
