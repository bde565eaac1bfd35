import GitKit
import SystemKit
import TransitDomain

/// The private bare repository through which sync talks to the remote.
///
/// Git runs in it with the user's credentials, but without their hooks, signing or prompts.
package struct SyncRepository: Sendable {
  /// Thrown when the private repository is damaged. It holds nothing of value, so the caller makes it anew.
  struct BrokenRepository: Error {
    let reason: String
    /// Whether the only fault is that it uses a different hash algorithm than the remote.
    var hasWrongHash: Bool = false
  }

  private static let overrides: [String] = [
    "core.hooksPath=/dev/null", "core.fsmonitor=false", "core.askPass=", "push.gpgSign=false", "push.followTags=false",
    "push.pushOption=", "push.negotiate=false", "protocol.ext.allow=never", "gc.autoDetach=false", "gc.auto=1000",
    "maintenance.auto=false", "core.logAllRefUpdates=false",
    // This makes git report progress within a large object, so a slow link does not look like a dead one.
    "fetch.unpackLimit=1",
    // Batches have nothing in common, so a search for deltas between them only costs time and memory.
    "core.bigFileThreshold=512k", "pack.threads=1", "core.packedGitWindowSize=8m", "core.packedGitLimit=32m",
  ]

  let directory: String
  /// Further variables for git's environment.
  var variables: [String: String] = [:]

  /// Returns the output of `git --version`.
  package static func gitVersion() throws(SyncFailure) -> String {
    try launch(["--version"], timeout: .seconds(10)).text.trimmed
  }

  /// Creates the repository if it is missing, and removes the lock files of a git that was killed.
  ///
  /// Precondition: the caller holds the sync lock.
  func prepare() throws {
    if !FileSystem.exists(directory) { try create(hash: "sha1") }
    for name in ["refs/sync/remote", "refs/sync/outgoing", "packed-refs", "reftable/tables.list"] {
      try FileSystem.remove("\(directory)/\(name).lock")
    }
  }

  /// Replaces a broken repository with an empty one, and switches the hash algorithm if that was the fault.
  func recreate(after fault: BrokenRepository) throws {
    let settings = String(decoding: try FileSystem.contents(of: directory + "/config") ?? [], as: UTF8.self)
    let wasSHA256 = settings.contains("sha256")
    try FileSystem.remove(directory)
    try create(hash: wasSHA256 != fault.hasWrongHash ? "sha256" : "sha1")
  }

  /// Returns the user's git settings with these lower-case names. A setting without a value is left out.
  func settings(_ names: [String]) throws(SyncFailure) -> [String: String] {
    let pattern = "^(\(names.joined(separator: "|")))$"
    let pairs = try attempt(["config", "-z", "--get-regexp", pattern]).text.split(separator: "\0").map {
      $0.split(separator: "\n", maxSplits: 1)
    }
    return Dictionary(pairs.filter { $0.count == 2 }.map { (String($0[0]), String($0[1])) }) { $1 }
  }

  /// Runs a command and returns its result, even if it failed or was silent for longer than `timeout`.
  func attempt(_ arguments: [String], input: [UInt8] = [], inputFile: File? = nil, timeout: Duration = .seconds(120))
    throws(SyncFailure)
    -> ChildProcess.Result
  {
    try Self.launch(
      ["--git-dir", directory] + arguments, with: variables, input: input, inputFile: inputFile, timeout: timeout)
  }

  /// Runs a local command and returns its output. Any failure but a full disk means that the repository is broken.
  func run(_ arguments: [String], input: [UInt8] = [], inputFile: File? = nil) throws -> [UInt8] {
    let result = try attempt(arguments, input: input, inputFile: inputFile)
    guard result.status != 0 else { return result.output }
    let output = GitErrorOutput(result.errors)
    guard output.isAboutSpace else { throw BrokenRepository(reason: output.summary) }
    throw SyncFailure(.failed, .noRoomForRepository(path: directory, gitOutput: output.summary))
  }

  /// Returns the size of each object, or 0 for one that is missing.
  func sizes(_ names: [String]) throws -> [Int] {
    guard !names.isEmpty else { return [] }
    let output = try run(
      ["cat-file", "--batch-check=%(objectsize)"], input: Array((names.joined(separator: "\n") + "\n").utf8))
    return output.split(separator: 0x0A).map { Int(String(decoding: $0, as: UTF8.self)) ?? 0 }
  }

  /// Returns the id and content of each object, or nil for one that is missing. A name may be any git revision.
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

  /// Creates the repository. The hash and ref formats are explicit, because the user's defaults may not suit the
  /// remote.
  private func create(hash: String) throws {
    let draft = directory + ".new"
    try FileSystem.remove(draft)
    let result = try Self.launch(
      ["init", "--quiet", "--bare", "--template=", "--object-format=" + hash, draft],
      with: ["GIT_DEFAULT_REF_FORMAT": "files"], timeout: .seconds(30))
    guard result.status == 0 else {
      throw SyncFailure(
        .failed, .cannotCreateRepository(path: directory, gitOutput: GitErrorOutput(result.errors).summary))
    }
    try FileSystem.move(draft, to: directory)
  }

  private static func launch(
    _ arguments: [String], with variables: [String: String] = [:], input: [UInt8] = [], inputFile: File? = nil,
    timeout: Duration
  ) throws(SyncFailure)
    -> ChildProcess.Result
  {
    let git = Git(in: "/", settings: overrides, variables: Git.noPrompts.merging(variables) { _, own in own })
    do {
      return try git.run(arguments, input: input, inputFile: inputFile, timeout: timeout)
    } catch {
      throw SyncFailure(
        .failed,
        error.isMissingFile ? .gitNotInstalled : .cannotRunGit(reason: error.description))
    }
  }
}
