import GitKit
import SystemKit
import TransitDomain

/// The private bare repository through which sync talks to the remote. It says what git's failures there mean for sync.
package struct SyncRepository: Sendable {
  /// Thrown when the private repository is damaged. It holds nothing of value, so the caller makes it anew.
  struct BrokenRepository: Error {
    let reason: String
    /// Whether the only fault is that it uses a different hash algorithm than the remote.
    var hasWrongHash: Bool = false
  }

  /// Where the remote's branch is fetched to, and where the next commit for it is built.
  static let fetched: String = "refs/sync/remote"
  static let outgoing: String = "refs/sync/outgoing"

  var git: PrivateRepository

  /// Returns a line such as `git version 2.39.5`.
  package static func gitVersion() throws(SyncFailure) -> String {
    do { return try Git.version() } catch { throw failure(toRun: error) }
  }

  /// Creates the repository if it is missing, and removes the lock files of a git that was killed.
  ///
  /// Precondition: the caller holds the sync lock.
  func prepare() throws {
    if !FileSystem.exists(git.directory) { try create(usingSHA256: false) }
    try git.unlock([Self.fetched, Self.outgoing])
  }

  /// Replaces a broken repository with an empty one, and switches the hash algorithm if that was the fault.
  func recreate(after fault: BrokenRepository) throws {
    let wasSHA256 = try git.usesSHA256()
    try FileSystem.remove(git.directory)
    try create(usingSHA256: wasSHA256 != fault.hasWrongHash)
  }

  /// Runs `body` on the repository. Any failure of git's but a full disk means that the repository is broken.
  func use<Value>(_ body: (PrivateRepository) throws -> Value) throws -> Value {
    do { return try body(git) } catch let error as GitError {
      if case .cannotRun = error { throw Self.failure(toRun: error) }
      let output = GitErrorOutput(error.words)
      guard output.isAboutSpace else { throw BrokenRepository(reason: output.summary) }
      throw SyncFailure(.failed, .noRoomForRepository(path: git.directory, gitOutput: output.summary))
    }
  }

  private func create(usingSHA256: Bool) throws {
    do { try git.create(usingSHA256: usingSHA256) } catch let error as GitError {
      if case .cannotRun = error { throw Self.failure(toRun: error) }
      throw SyncFailure(
        .failed, .cannotCreateRepository(path: git.directory, gitOutput: GitErrorOutput(error.words).summary))
    }
  }

  private static func failure(toRun error: GitError) -> SyncFailure {
    SyncFailure(.failed, Git.isInstalled ? .cannotRunGit(reason: error.words) : .gitNotInstalled)
  }
}
