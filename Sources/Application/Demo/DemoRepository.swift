import GitKit
import SystemKit
import TransitDomain

/// A small repository with a branch in the middle of its work, so that the demo has a real diff.
enum DemoRepository {
  static let branch: String = "retry-phases"

  /// Makes the repository and a worktree for a task, and returns the worktree. Returns nil where git is not installed.
  static func make(in parent: String, for task: TaskSummary, with worktrees: TaskWorktrees) throws -> TaskWorktree? {
    guard Git.isInstalled else { return nil }
    let folder = parent + "/orbit"
    try SampleRepository.create(at: folder, branch: "main", author: "demo")
    let code = runner(calling: "phase.Run(log)", otherwise: #"fmt.Errorf("%s failed: %w", phase.Name, err)"#)
    try commit(["run.go": code], in: folder, "Run the phases in order")
    return try worktrees.make(for: task, in: folder, at: "main", branch: branch)
  }

  /// Does the sample task's work, and leaves one file uncommitted.
  static func work(in folder: String) throws {
    let code = runner(
      calling: "retry(phase, log)", otherwise: #"fmt.Errorf("%s failed %d times: %w", phase.Name, attempts, err)"#)
    try commit(["run.go": code, "retry.go": retry], in: folder, "Retry failed phases")
    try File(folder + "/README.md", .replace).write("A phase that fails is tried three times.\n")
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
