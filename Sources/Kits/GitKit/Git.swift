import SystemKit

/// Runs the git program. No other code in Transit launches it.
///
/// A value says where and how git runs: its folder, and the settings and variables that override the user's own. Use
/// `output` or `text` for a command that must succeed, and `run` for one whose exit status is an answer.
///
///     let head = try Git.readOnly(in: folder).text(["rev-parse", "HEAD"], timeout: .seconds(5))
///
/// Git gets no terminal and no shell, and its environment follows `GitEnvironment`. Arguments are passed as they are,
/// so put `--` or `--end-of-options` before any that holds untrusted text.
package struct Git: Sendable {
  package let folder: String
  /// Configuration for each command, as `name=value`.
  package var settings: [String]
  /// Environment variables that are set on top of `GitEnvironment.inherited`.
  package var variables: [String: String]

  /// Makes a git that follows the user's configuration, including their identity, signing, hooks and filters.
  package init(in folder: String, settings: [String] = [], variables: [String: String] = [:]) {
    self.folder = folder
    self.settings = settings
    self.variables = variables
  }

  /// Makes a git for inspecting one of the user's repositories. It runs no hooks, does not refresh the index and does
  /// not use the network. A command that reads the work tree must still switch filters and diff drivers off itself.
  package static func readOnly(in folder: String) -> Git {
    Git(
      in: folder,
      settings: [
        "core.hooksPath=/dev/null", "core.fsmonitor=false", "core.splitIndex=false", "core.safecrlf=false",
        "core.bigFileThreshold=8m", "protocol.allow=never", "diff.suppressBlankEmpty=false", "merge.renormalize=false",
      ],
      variables: ["GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "LC_ALL": "C"])
  }

  /// The variables that keep git from asking for a password, which nobody would be there to type.
  package static let noPrompts: [String: String] = [
    "LC_ALL": "C", "GIT_TERMINAL_PROMPT": "0", "SSH_ASKPASS_REQUIRE": "never", "GCM_INTERACTIVE": "never",
  ]

  package static var isInstalled: Bool { Environment.program(named: "git") != nil }

  /// Runs a command and returns its result, whatever the exit status. It throws only if git cannot be run.
  /// - Parameters:
  ///   - inputFile: A file to use as standard input in place of `input`.
  ///   - timeout: How long git may stay silent before it is killed.
  ///   - outputLimit: How many bytes git may write before it is killed.
  package func run(
    _ arguments: [String], input: [UInt8] = [], inputFile: File? = nil, timeout: Duration, outputLimit: Int = .max
  ) throws(SystemError) -> ChildProcess.Result {
    let command = ["git", "-C", folder] + settings.flatMap { ["-c", $0] } + arguments
    let environment = GitEnvironment.inherited.merging(variables) { _, own in own }
    return try ChildProcess(command, environment: environment).run(
      input: input, inputFile: inputFile, timeout: timeout, outputLimit: outputLimit)
  }

  /// Runs a command that must succeed, and returns its standard output.
  package func output(_ arguments: [String], input: [UInt8] = [], timeout: Duration) throws(GitError) -> [UInt8] {
    let result: ChildProcess.Result
    do {
      result = try run(arguments, input: input, timeout: timeout)
    } catch {
      throw .cannotRun(error)
    }
    if result.timedOut { throw .timedOut(folder: folder, after: timeout) }
    guard result.status == 0 else { throw .failed(folder: folder, status: result.status, errors: result.errors) }
    return result.output
  }

  /// Runs a command that must succeed, and returns its standard output as text without the final newline.
  package func text(_ arguments: [String], timeout: Duration) throws(GitError) -> String {
    let bytes = try output(arguments, timeout: timeout)
    return String(decoding: bytes.dropLast(bytes.last == 0x0A ? 1 : 0), as: UTF8.self)
  }
}
