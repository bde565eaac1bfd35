import SystemKit
import TransitCore
import TransitServices

/// Runs git on the private repository: with the person's credentials, and without their hooks, signing or prompts.
package struct Git: Sendable {
  /// The private repository is broken. It holds nothing of value, so the cure is to start it again.
  struct BrokenRepository: Error {
    let reason: String
  }

  private static let options: [String] = [
    "core.hooksPath=/dev/null", "core.fsmonitor=false", "core.askPass=", "push.gpgSign=false", "push.followTags=false",
    "push.pushOption=", "push.negotiate=false", "protocol.ext.allow=never", "gc.autoDetach=false", "gc.auto=1000",
    "maintenance.auto=false", "core.logAllRefUpdates=false",
  ].flatMap { ["-c", $0] }

  let directory: String

  /// The installed git's version line.
  package static func version() throws(SyncFailure) -> String {
    try launch(["--version"], timeout: .seconds(10)).text.trimmed
  }

  /// Creates the repository if need be, and clears the locks of a git that was killed. The caller holds the sync lock.
  func prepare() throws {
    if !FileSystem.exists(directory) {
      let draft = directory + ".new"
      try FileSystem.remove(draft)
      let result = try Self.launch(["init", "--quiet", "--bare", "--template=", draft], timeout: .seconds(30))
      guard result.status == 0 else {
        throw SyncFailure(.failed, "Cannot create \(directory): \(SyncFailure.essence(of: result.errors))")
      }
      try FileSystem.move(draft, to: directory)
    }
    for name in ["refs/sync/remote", "refs/sync/outgoing", "packed-refs"] {
      try FileSystem.remove("\(directory)/\(name).lock")
    }
  }

  /// Runs a command that may fail, or stay silent past `timeout`.
  func attempt(_ arguments: [String], input: [UInt8] = [], timeout: Duration = .seconds(120)) throws(SyncFailure)
    -> ChildProcess.Result
  {
    try Self.launch(["--git-dir", directory] + arguments, input: input, timeout: timeout)
  }

  /// Runs a command that needs no network, and returns its output.
  func run(_ arguments: [String], input: [UInt8] = []) throws -> [UInt8] {
    let result = try attempt(arguments, input: input)
    guard result.status == 0 else { throw BrokenRepository(reason: SyncFailure.essence(of: result.errors)) }
    return result.output
  }

  /// The ids and contents of objects, by any name that git knows. Nil for one that is missing.
  func objects(_ names: [String]) throws -> [(id: String, content: ArraySlice<UInt8>)?] {
    guard !names.isEmpty else { return [] }
    var rest = try run(["cat-file", "--batch"], input: Array((names.joined(separator: "\n") + "\n").utf8))[...]
    return names.map { _ in
      let header = rest.prefix { $0 != 0x0A }
      let words = String(decoding: header, as: UTF8.self).split(separator: " ")
      rest = rest.dropFirst(header.count + 1)
      guard words.count == 3, let size = Int(words[2]) else { return nil }
      defer { rest = rest.dropFirst(size + 1) }
      return (String(words[0]), rest.prefix(size))
    }
  }

  private static func launch(_ arguments: [String], input: [UInt8] = [], timeout: Duration) throws(SyncFailure)
    -> ChildProcess.Result
  {
    var environment = GitEnvironment.variables
    let quiet = ["LC_ALL": "C", "GIT_TERMINAL_PROMPT": "0", "SSH_ASKPASS_REQUIRE": "never", "GCM_INTERACTIVE": "never"]
    environment.merge(quiet) { $1 }
    do {
      return try ChildProcess(["git", "-C", "/"] + options + arguments, environment: environment).run(
        input: input, timeout: timeout)
    } catch {
      throw SyncFailure(
        .failed,
        error.isMissingFile ? "Sync needs the git program, and it is not on the PATH." : error.description.asSentence)
    }
  }
}
