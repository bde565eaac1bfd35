import GitKit
import SystemKit
import TransitDomain
import TransitSync

/// The git checkout that a folder is in.
package struct Checkout: Sendable {
  private let folder: String

  /// Creates the checkout that contains `folder`, which is the working directory by default.
  package init(at folder: String = ".") { self.folder = FileSystem.absolute(folder) }

  package var branch: String? { output(of: ["symbolic-ref", "--short", "--quiet", "HEAD"]).trimmed.unlessBlank }
  var commit: String? { output(of: ["rev-parse", "--verify", "--quiet", "HEAD"]).trimmed.unlessBlank }

  package var worktree: String? { output(of: ["rev-parse", "--show-toplevel"]).trimmed.unlessBlank }

  /// The folder of the repository's first worktree.
  package var mainFolder: String? {
    lines(of: ["worktree", "list", "--porcelain"], separator: " ").first.map { String($0.rest) }
  }

  /// The URL of `origin`, or else of the first remote. It has no password or token, because projects are synced.
  var remote: String? { remotes().first.map(RemoteAddress.withoutCredentials) }

  /// Returns the project whose repository this is. If several share it, the first is returned.
  package func project(among projects: [Project]) -> Project? { self.projects(among: projects).first }

  /// Returns the projects whose repository is one of the checkout's remotes, trying `origin` first, or is its folder.
  /// If none matches exactly, the host is ignored, since it may be an alias, and a project is returned if only its path
  /// matches.
  func projects(among projects: [Project]) -> [Project] {
    let known = projects.compactMap { project in project.repository.map { (project: project, name: RepositoryName($0)) }
    }
    guard !known.isEmpty else { return [] }
    let remotes = remotes().map(RepositoryName.init)
    for remote in remotes {
      let matches = known.filter { $0.name == remote }
      if !matches.isEmpty { return matches.map(\.project) }
    }
    for remote in remotes {
      let matches = known.filter { $0.name.sharesPath(with: remote) }
      if matches.count == 1 { return [matches[0].project] }
    }
    let local = projects.filter { $0.repository?.hasPrefix("/") == true }
    guard !local.isEmpty, let mainFolder else { return [] }
    return local.filter { $0.repository == mainFolder }
  }

  /// Returns each remote's URL, both as configured and after git has applied `insteadOf`. Those of `origin` come first.
  private func remotes() -> [String] {
    let written = lines(of: ["config", "--get-regexp", #"^remote\..*\.url$"#], separator: " ")
    guard !written.isEmpty else { return [] }
    let expanded = lines(of: ["remote", "-v"], separator: "\t").filter { $0.rest.hasSuffix(" (fetch)") }
    let all = written + expanded.map { ("remote.\($0.first).url", $0.rest.dropLast(" (fetch)".count)) }
    return (all.filter { $0.first == "remote.origin.url" } + all).map { String($0.rest) }
  }

  private func lines(of arguments: [String], separator: Character) -> [(first: Substring, rest: Substring)] {
    let lines = output(of: arguments).split(separator: "\n").map { $0.split(separator: separator, maxSplits: 1) }
    return lines.filter { $0.count == 2 }.map { ($0[0], $0[1]) }
  }

  /// Returns git's output, or an empty string if git fails, times out or is missing.
  private func output(of arguments: [String]) -> String {
    (try? Git.readOnly(in: folder).text(arguments, timeout: .seconds(2))) ?? ""
  }
}
