import GitKit
import SystemKit
import TransitDomain
import TransitSync

/// The git checkout that a folder is in.
package struct Checkout: Sendable {
  private let git: GitFolder

  /// Creates the checkout that contains `folder`, which is the working directory by default.
  package init(at folder: String = ".") { git = GitFolder(at: FileSystem.absolute(folder)) }

  package func branch() throws(TransitError) -> String? { try ask(git.branch) }
  func commit() throws(TransitError) -> String? { try ask(git.commit) }
  package func worktree() throws(TransitError) -> String? { try ask(git.root) }

  /// Returns the folder of the repository's first worktree.
  package func mainFolder() throws(TransitError) -> String? { try ask(git.mainFolder) }

  /// Returns the URL of `origin`, or else of the first remote. It has no password or token, because projects are synced.
  func remote() throws(TransitError) -> String? {
    try ask(git.remoteAddresses).first.map(RemoteAddress.withoutCredentials)
  }

  /// Returns the project whose repository this is. If several share it, the first is returned.
  package func project(among projects: [Project]) throws(TransitError) -> Project? {
    try self.projects(among: projects).first
  }

  /// Whether two paths stand for one repository. Either may be a checkout, or a git folder that lies apart from it.
  static func isSameRepository(_ folder: String?, _ other: String) -> Bool {
    folder.map { $0 == other || ($0.hasPrefix("/") && GitFolder.identity(of: $0) == GitFolder.identity(of: other)) }
      ?? false
  }

  /// Returns the projects whose repository is one of the checkout's remotes, trying `origin` first, or is its folder.
  /// If none matches exactly, the host is ignored, since it may be an alias, and a project is returned if only its path
  /// matches.
  func projects(among projects: [Project]) throws(TransitError) -> [Project] {
    let known = projects.compactMap { project in project.repository.map { (project: project, name: RepositoryName($0)) }
    }
    guard !known.isEmpty else { return [] }
    let remotes = try ask(git.remoteAddresses).map(RepositoryName.init)
    for remote in remotes {
      let matches = known.filter { $0.name == remote }
      if !matches.isEmpty { return matches.map(\.project) }
    }
    for remote in remotes {
      let matches = known.filter { $0.name.sharesPath(with: remote) }
      if matches.count == 1 { return [matches[0].project] }
    }
    let local = projects.filter { $0.repository?.hasPrefix("/") == true }
    guard !local.isEmpty, let mainFolder = try mainFolder() else { return [] }
    return local.filter { Self.isSameRepository($0.repository, mainFolder) }
  }

  private func ask<Answer>(_ question: () throws -> Answer) throws(TransitError) -> Answer {
    do { return try question() } catch { throw TransitError(error) }
  }
}
