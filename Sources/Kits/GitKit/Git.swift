import SystemKit

/// Runs the git program. Other modules use the typed methods that build on this, and never give git an argument list.
///
/// A value says where and how git runs: its folder, and the settings and variables that override the user's own. Git
/// gets no shell, and its environment follows `GitEnvironment`. Arguments are passed as they are, so put `--` before
/// any that holds untrusted text.
package struct Git: Sendable {
  /// The variables that keep git from asking for a password, which nobody would be there to type.
  static let noPrompts: [String: String] = [
    "GIT_TERMINAL_PROMPT": "0", "SSH_ASKPASS_REQUIRE": "never", "GCM_INTERACTIVE": "never", "GPG_TTY": "",
  ]

  var folder: String
  /// Configuration for each command, as `name=value`.
  var settings: [String] = []
  /// Environment variables that are set on top of `GitEnvironment.inherited`.
  var variables: [String: String] = [:]
  /// How long git may stay silent before it is killed.
  var silenceLimit: Duration = .seconds(60)
  /// Whether git may ask the user on this process's terminal.
  var hasTerminal: Bool = false

  /// Makes a git for inspecting one of the user's repositories. It runs no hooks, does not refresh the index and does
  /// not use the network. A command that reads the work tree must still switch filters and diff drivers off itself.
  static func readOnly(in folder: String) -> Git {
    Git(
      folder: folder,
      settings: [
        "core.hooksPath=/dev/null", "core.fsmonitor=false", "core.splitIndex=false", "core.safecrlf=false",
        "core.bigFileThreshold=8m", "protocol.allow=never", "diff.suppressBlankEmpty=false", "merge.renormalize=false",
      ],
      variables: ["GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "LC_ALL": "C"])
  }

  /// Makes a git that follows the user's configuration, including their identity, signing, hooks and filters.
  static func asUser(in folder: String) -> Git {
    // Some of git's messages are looked at, so they must be in English. The user's hooks keep the rest of the locale.
    Git(
      folder: folder, settings: ["gc.auto=0", "maintenance.auto=false"],
      variables: noPrompts.merging(["LANGUAGE": "en"]) { $1 }, silenceLimit: .seconds(3600))
  }

  package static var isInstalled: Bool { Environment.program(named: "git") != nil }

  /// Returns a line such as `git version 2.39.5`.
  package static func version() throws(GitError) -> String { try Git(folder: "/").text(["--version"]) }

  func setting(_ more: String...) -> Git {
    var copy = self
    copy.settings += more
    return copy
  }

  func with(_ name: String, _ value: String) -> Git {
    var copy = self
    copy.variables[name] = value
    return copy
  }

  /// Returns a git that may ask for a passphrase on the terminal, if `isAllowed` is true.
  func prompting(_ isAllowed: Bool) -> Git {
    guard isAllowed else { return self }
    var copy = self
    copy.hasTerminal = true
    copy.variables = variables.filter { Self.noPrompts[$0.key] == nil }
    return copy
  }

  /// Runs a command and returns its result, even if it failed or was killed for its silence.
  /// - Parameters:
  ///   - inputFile: A file to use as standard input in place of `input`.
  ///   - outputLimit: How many bytes git may write before it is killed.
  func launch(_ arguments: [String], input: [UInt8] = [], inputFile: File? = nil, outputLimit: Int = .max)
    throws(GitError) -> ChildProcess.Result
  {
    let command = ["git", "-C", folder] + settings.flatMap { ["-c", $0] } + arguments
    let environment = GitEnvironment.inherited.merging(variables) { _, own in own }
    do {
      return try ChildProcess(command, environment: environment).run(
        input: input, inputFile: hasTerminal && input.isEmpty ? .standardInput : inputFile, timeout: silenceLimit,
        outputLimit: outputLimit, keepsTerminal: hasTerminal)
    } catch {
      throw .cannotRun(error)
    }
  }

  /// Runs a command whose exit status is an answer.
  func attempt(_ arguments: [String], input: [UInt8] = []) throws(GitError) -> ChildProcess.Result {
    let result = try launch(arguments, input: input)
    if result.timedOut { throw .timedOut(folder: folder, after: silenceLimit) }
    return result
  }

  /// Runs a command that must succeed, and returns its standard output.
  @discardableResult
  func output(_ arguments: [String], input: [UInt8] = []) throws(GitError) -> [UInt8] {
    let result = try attempt(arguments, input: input)
    guard result.status == 0 else { throw failure(result) }
    return result.output
  }

  /// Runs a command that must succeed, and returns its standard output as text without the final newline.
  func text(_ arguments: [String], input: [UInt8] = []) throws(GitError) -> String {
    try output(arguments, input: input).line
  }

  /// Runs a command that says "none" with the status 1. Returns nil for that, and throws for any other failure.
  func textIfAny(_ arguments: [String]) throws(GitError) -> String? {
    let result = try attempt(arguments)
    guard result.status <= 1 else { throw failure(result) }
    return result.status == 0 ? result.output.line : nil
  }

  func failure(_ result: ChildProcess.Result) -> GitError {
    .failed(folder: folder, status: result.status, errors: result.errors)
  }
}

extension Collection<UInt8> {
  var text: String { String(decoding: self, as: UTF8.self) }
}

extension [UInt8] {
  /// The text without its final newline.
  var line: String { dropLast(last == 0x0A ? 1 : 0).text }
  var lines: [String] { split(separator: 0x0A).map(\.text) }
  /// The texts between null characters.
  var fields: [String] { split(separator: 0).map(\.text) }
}

extension [String] {
  var asLines: [UInt8] { flatMap { [UInt8]($0.utf8) + [0x0A] } }
  var asFields: [UInt8] { flatMap { [UInt8]($0.utf8) + [0] } }
}
