import GitKit
import TransitDomain

/// The branch that work is merged into, as a repository has it at one moment.
struct BaseBranch {
  static let usualNames: [String] = ["main", "master", "trunk", "develop"]

  let name: String
  let local: String?
  /// The remote that takes the project's pull requests or its pushes, and otherwise the one that the branch is fetched from.
  let remoteName: String?
  /// The commit of the remote's copy, as it was last fetched.
  let remote: String?
  /// The commit that a merge builds on. It is the remote's if the project builds on that, and otherwise the local one.
  let commit: String
  /// The commits of the local branch and of the copies that it is fetched from and pushed to.
  let commits: [String]
  /// The commit of every remote's copy, under a name such as `origin/main`.
  let copies: [(name: String, commit: String)]

  /// Takes the configured branch, or else the remote's default one, or else one with a usual name. Returns nil if there
  /// is none.
  init?(among branches: Branches, _ settings: ProjectSettings) {
    let candidates = settings.base.map { [$0] } ?? [branches.remoteDefault].compactMap { $0 } + Self.usualNames
    guard let name = candidates.first(where: { branches.local[$0] != nil || branches.onRemote($0) != nil }) else {
      return nil
    }
    let fetched = branches.fetchRemote(of: name).flatMap { branches.remotes[$0]?[name] }
    self.name = name
    local = branches.local[name]
    let target = settings.merge == .pullRequest ? branches.pullRequestRemote(of: name) : nil
    remoteName = target ?? (settings.pushes ? branches.pushRemote(of: name) : branches.fetchRemote(of: name))
    remote = target.flatMap { branches.remotes[$0]?[name] } ?? (settings.pushes ? branches.onRemote(name) : fetched)
    commits = [local, fetched, branches.onRemote(name), remote].compactMap { $0 }.withoutRepeats
    commit = (settings.buildsOnRemote ? remote : nil) ?? commits[0]
    copies = branches.remotes.compactMap { remote, all in all[name].map { (remote + "/" + name, $0) } }.sorted {
      $0.0 < $1.0
    }
  }

  /// What to call `commit` in a message, such as `main` or `origin/main`.
  var label: String { commit == local ? name : copies.first { $0.commit == commit }?.name ?? name }
}
