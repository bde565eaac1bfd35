import GitKit
import SystemKit

/// A small repository with a branch in the middle of its work, so that the demo has a real diff.
enum DemoRepository {
  static let branch: String = "retry-phases"

  /// Returns its folder, or nil where git is not installed.
  static func make(in parent: String) throws -> String? {
    guard Git.isInstalled else { return nil }
    let folder = parent + "/orbit"
    try FileSystem.makeDirectory(folder)
    let repository = Git(
      in: folder, settings: ["user.name=demo", "user.email=demo@localhost"],
      variables: ["GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"])
    func git(_ arguments: String...) throws { _ = try repository.run(arguments, timeout: .seconds(10)) }
    func write(_ name: String, _ text: String) throws { try File(folder + "/" + name, .replace).write(text + "\n") }
    try git("init", "--template=", "--initial-branch=main")
    try write("run.go", runner(calling: "phase.Run(log)", otherwise: #"fmt.Errorf("%s failed: %w", phase.Name, err)"#))
    try git("add", ".")
    try git("commit", "-m", "Run the phases in order")
    try git("checkout", "-b", branch)
    try write(
      "run.go",
      runner(
        calling: "retry(phase, log)", otherwise: #"fmt.Errorf("%s failed %d times: %w", phase.Name, attempts, err)"#))
    try write("retry.go", retry)
    try git("add", ".")
    try git("commit", "-m", "Retry failed phases")
    try write("README.md", "A phase that fails is tried three times.")
    return folder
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
