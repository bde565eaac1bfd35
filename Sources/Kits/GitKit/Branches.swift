import SystemKit

/// The branches of a repository at one moment. An untrusted name can be looked up here without giving it to git.
package struct Branches: Sendable {
  /// The commit of each local branch, by name.
  package private(set) var local: [String: String] = [:]
  /// For each remote, the commit of each of its branches as it was last fetched.
  package private(set) var remotes: [String: [String: String]] = [:]
  /// The branch that is checked out in the worktree that the repository was opened at.
  package private(set) var current: String?
  /// The tree of each commit that a local branch is at.
  package private(set) var trees: [String: String] = [:]
  private var defaults: [String: String] = [:]
  private var folders: [String: String] = [:]
  private let repository: Repository

  package init(of repository: Repository) throws(GitError) {
    self.repository = repository
    // A remote's name may hold a slash, so the longest is tried first.
    let names = repository.remoteNames.sorted { $0.count > $1.count }
    let format = "--format=%(refname)%00%(objectname)%00%(HEAD)%00%(symref)%00%(worktreepath)%00%(tree)"
    for line in try repository.git.output(["for-each-ref", format, "refs/heads/", "refs/remotes/"]).split(
      separator: 0x0A)
    {
      let fields = line.split(separator: 0, omittingEmptySubsequences: false).map(\.text)
      guard fields.count == 6 else { continue }
      if fields[0].hasPrefix("refs/heads/") {
        let name = String(fields[0].dropFirst("refs/heads/".count))
        local[name] = fields[1]
        trees[fields[1]] = fields[5]
        if !fields[4].isEmpty { folders[name] = fields[4] }
        if fields[2] == "*" { current = name }
      } else if let remote = names.first(where: { fields[0].hasPrefix("refs/remotes/\($0)/") }) {
        let length = "refs/remotes/\(remote)/".count
        if fields[0].dropFirst(length) == "HEAD" {
          defaults[remote] = String(fields[3].dropFirst(length))
        } else {
          remotes[remote, default: [:]][String(fields[0].dropFirst(length))] = fields[1]
        }
      }
    }
  }

  /// The remote that stands for the repository: `origin`, or else the first one.
  private var mainRemote: String? { repository.mainRemote }

  /// The default branch of the main remote, if git has recorded it.
  package var remoteDefault: String? { mainRemote.flatMap { defaults[$0] } }

  /// Returns the remote that `git pull` would use for a branch.
  package func fetchRemote(of branch: String) -> String? { repository.remote(named: ["branch.\(branch).remote"]) }

  /// Returns the remote that pull requests for a branch go to. As for gh, that is the one that was made its default, or
  /// else the upstream of a fork.
  package func pullRequestRemote(of branch: String) -> String? {
    let names = repository.remoteNames
    return names.first { repository.configuration["remote.\($0).gh-resolved"] == "base" }
      ?? ["upstream", "github"].first(where: names.contains) ?? fetchRemote(of: branch)
  }

  package func pushRemote(of branch: String) -> String? { repository.pushRemote(of: branch) }

  /// Returns the commit of a branch on the remote that it is pushed to, or else on the one that it is fetched from.
  package func onRemote(_ branch: String) -> String? {
    [pushRemote(of: branch), fetchRemote(of: branch)].lazy.compactMap { $0.flatMap { remotes[$0]?[branch] } }.first
  }

  /// Returns the folder in which a branch is checked out, or nil if there is none or it has been deleted.
  package func worktree(of branch: String) throws(GitError) -> String? {
    if branch == current, let root = repository.root { return root }
    guard var folder = folders[branch] else { return nil }
    if FileSystem.resolved(folder) == repository.sharedFolder { folder = try repository.worktrees()[0].path }
    return FileSystem.exists(folder + "/.git") ? folder : nil
  }
}

extension Repository {
  /// Returns the remote that `git push` would use for a branch.
  package func pushRemote(of branch: String) -> String? {
    remote(named: ["branch.\(branch).pushremote", "remote.pushdefault", "branch.\(branch).remote"])
  }

  /// Returns paths of which one is written whenever a branch or a remote's copy of it moves. They only tell a caller when
  /// to ask git again.
  package func filesThatChange(withBranch branch: String) -> [String] {
    let copies = remoteNames.sorted().flatMap { ["refs/remotes/\($0)/\(branch)", "refs/remotes/\($0)/HEAD"] }
    return (["refs/heads/" + branch, "packed-refs", "reftable/tables.list", "config"] + copies).map {
      sharedFolder + "/" + $0
    }
  }

  /// The address of each remote, by name.
  package var remoteAddresses: [String: String] {
    Dictionary(uniqueKeysWithValues: remoteNames.map { ($0, configuration["remote.\($0).url"] ?? "") })
  }

  package func pushAddress(of remote: String) -> String? {
    configuration["remote.\(remote).pushurl"] ?? configuration["remote.\(remote).url"]
  }

  var remoteNames: Set<String> { names(under: "remote").filter { configuration["remote.\($0).url"] != nil } }

  var mainRemote: String? { remoteNames.contains("origin") ? "origin" : remoteNames.min() }

  /// Returns the remote that the first of some settings names, or else the main one.
  fileprivate func remote(named settings: [String]) -> String? {
    settings.compactMap { configuration[$0] }.first(where: remoteNames.contains) ?? mainRemote
  }
}
