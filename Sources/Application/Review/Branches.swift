import SystemKit
import TransitDomain

/// The branches of a repository at one moment. A name from a task is only ever looked up here, and never given to git.
struct Branches {
  /// The branch that work is merged into.
  struct Base {
    let name: String
    /// The commit of the local branch, and of the remote's copy as it was last fetched. At least one is set.
    let local: String?
    let remote: String?
    /// The local commit if there is one, and otherwise the remote's.
    let commit: String

    var commits: [String] { local == remote ? [commit] : [local, remote].compactMap { $0 } }
  }

  static let usualBaseNames: [String] = ["main", "master", "trunk", "develop"]

  /// The commit of each branch, by name. The remote's names do not start with `origin/`.
  private(set) var local: [String: String] = [:]
  private(set) var remote: [String: String] = [:]
  let remoteName: String?
  /// The branch that is checked out in the repository's own folder.
  private(set) var current: String?
  private var worktrees: [String: String] = [:]
  private var remoteDefault: String?

  init(of repository: Repository) throws {
    remoteName = repository.remote
    let remotePrefix = "refs/remotes/\(remoteName ?? "origin")/"
    let format = "--format=%(refname)%00%(objectname)%00%(HEAD)%00%(symref)%00%(worktreepath)"
    for line in try repository.run(["for-each-ref", format, "refs/heads/", remotePrefix]).split(separator: 0x0A) {
      let fields = line.split(separator: 0, omittingEmptySubsequences: false).map {
        String(decoding: $0, as: UTF8.self)
      }
      guard fields.count == 5 else { continue }
      if fields[0] == remotePrefix + "HEAD" {
        remoteDefault = String(fields[3].dropFirst(remotePrefix.count))
      } else if fields[0].hasPrefix(remotePrefix) {
        remote[String(fields[0].dropFirst(remotePrefix.count))] = fields[1]
      } else {
        let name = String(fields[0].dropFirst("refs/heads/".count))
        local[name] = fields[1]
        worktrees[name] = fields[4].unlessBlank
        if fields[2] == "*" { current = name }
      }
    }
  }

  /// Returns the folder in which a branch is checked out, or nil if there is none or it has been deleted.
  func worktree(of branch: String) -> String? {
    worktrees[branch].flatMap { FileSystem.exists($0 + "/.git") ? $0 : nil }
  }

  /// Returns the configured base, or else the repository's default branch. Returns nil if that does not exist.
  /// - Parameter taskBranch: The branch of the task, which is taken for the base only if it has a base's usual name.
  func base(configured: String?, taskBranch: String?) -> Base? {
    guard let name = configured ?? defaultName(besides: taskBranch), let commit = local[name] ?? remote[name] else {
      return nil
    }
    return Base(name: name, local: local[name], remote: remote[name], commit: commit)
  }

  private func defaultName(besides taskBranch: String?) -> String? {
    // The remote's default is stale once that branch has been renamed, so a branch that exists here comes first.
    let names = [remoteDefault].compactMap { $0 } + Self.usualBaseNames
    if let name = names.first(where: { local[$0] != nil }) ?? names.first(where: { remote[$0] != nil }) { return name }
    let others = local.keys.filter { $0 != taskBranch }
    let inMainWorktree = others.first { worktree(of: $0).flatMap { FileSystem.kind(of: $0 + "/.git") } == .folder }
    return inMainWorktree ?? (others.count == 1 ? others.first : nil)
  }
}
