import GitKit
import SystemKit
import TransitDomain
import TransitSync

/// The remote of a project's repository. Transit contacts it only if the project has `push: true`, or to start work.
struct CodeRemote {
  private static let timeLimit: Duration = .seconds(120)

  let name: String
  private let repository: Repository

  init(of repository: Repository) throws(TransitError) {
    guard let name = repository.remote else { throw .cannotMerge(.noRemote(folder: repository.folder)) }
    self.name = name
    self.repository = repository
  }

  /// Updates this machine's copy of one of the remote's branches.
  func fetch(_ branch: String) throws {
    var git = repository.usersGit
    git.settings = ["core.hooksPath=/dev/null", "gc.auto=0", "maintenance.auto=false"]
    let refspec = "+\(try reference(to: branch)):refs/remotes/\(name)/\(branch)"
    try contact(git, ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--", name, refspec])
  }

  /// Returns the commit that the remote has on a branch now, or nil if it has no such branch.
  func commit(of branch: String) throws -> String? {
    let reference = try reference(to: branch)
    let lines = try contact(repository.usersGit, ["ls-remote", "--", name, reference]).lines
    return lines.first { $0.hasSuffix("\t" + reference) }.map { String($0.prefix { $0 != "\t" }) }
  }

  /// Pushes a commit to a branch.
  /// - Parameter replacing: The commit that the remote must have on the branch, if the push rewrites its history.
  func push(_ commit: String, to branch: String, replacing old: String? = nil) throws {
    let reference = try reference(to: branch)
    let lease = old.map { ["--force-with-lease=\(reference):\($0)"] } ?? []
    try contact(
      repository.usersGit, ["push", "--quiet", "--no-follow-tags"] + lease + ["--", name, "\(commit):\(reference)"])
  }

  /// Returns the full name of a branch. Throws if git would read it as anything else, such as a pattern.
  private func reference(to branch: String) throws -> String {
    guard try repository.attempt(["check-ref-format", "refs/heads/" + branch]).status == 0 else {
      throw TransitError.missingCode(.noSuchBranch(branch, folder: repository.folder))
    }
    return "refs/heads/" + branch
  }

  @discardableResult
  private func contact(_ git: Git, _ arguments: [String]) throws -> String {
    let result = try git.run(arguments, timeout: Self.timeLimit)
    guard result.status != 0 else { return result.text }
    // The reason may be saved on the task, so it must not hold the password in a remote's address.
    let lines = result.errors.lines.map(\.trimmed).filter { !$0.isEmpty && !$0.hasPrefix("hint:") }
    let words = lines.suffix(4).joined(separator: " ").split(separator: " ").map {
      RemoteAddress.withoutCredentials(String($0))
    }
    let reason = result.timedOut ? "It did not answer in two minutes." : words.joined(separator: " ")
    throw TransitError.cannotMerge(.remoteFailed(remote: name, isPush: arguments[0] == "push", reason: reason))
  }
}
