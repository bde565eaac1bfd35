import Synchronization
import SystemKit

/// Quick questions about the checkout that a folder is in. Each costs one launch of git, unlike opening a `Repository`.
///
/// Outside a checkout, and on a machine without git, every answer is nil or empty.
package final class GitFolder: Sendable {
  private let git: Git
  private let knownPaths: Mutex<[String]?> = Mutex(nil)

  package init(at path: String) {
    var git = Git.readOnly(in: path)
    git.silenceLimit = .seconds(10)
    self.git = git
  }

  /// Returns a text that is the same for a checkout and for its git folder, if that lies elsewhere.
  package static func identity(of folder: String) -> String {
    let pointer =
      FileSystem.kind(of: folder + "/.git") == .file ? (try? FileSystem.contents(of: folder + "/.git"))?.line : nil
    guard let target = pointer?.trimmingPrefix("gitdir: ") else { return folder }
    return FileSystem.resolved(target.hasPrefix("/") ? String(target) : folder + "/" + target)
  }

  package func branch() throws(GitError) -> String? {
    try answer(["symbolic-ref", "--short", "--quiet", "HEAD"]).first
  }

  package func commit() throws(GitError) -> String? { try answer(["rev-parse", "--verify", "--quiet", "HEAD"]).first }

  /// Returns the top of the worktree.
  package func root() throws(GitError) -> String? { try paths().dropFirst(2).first }

  /// Returns the repository's first worktree, or its git folder if it is bare or does not record where that is.
  package func mainFolder() throws(GitError) -> String? {
    let lines = try paths()
    guard lines.count == 3 else { return nil }
    if lines[0] == lines[1] { return lines[2] }
    if lines[1].hasSuffix("/.git") { return FileSystem.parent(of: lines[1]) }
    return try Repository(at: git.folder)?.worktrees().first?.path
  }

  /// Returns each remote's URL, both as configured and after git has applied `insteadOf`. Those of `origin` come first.
  package func remoteAddresses() throws(GitError) -> [String] {
    let settings = pairs(
      in: try answer(["config", "--get-regexp", #"^(remote\..*\.url|url\..*\.insteadof)$"#]), separator: " ")
    let written = settings.filter { $0.key.hasPrefix("remote.") }
    let listed = written.isEmpty || written.count == settings.count ? [] : try answer(["remote", "-v"])
    let expanded = pairs(in: listed, separator: "\t").filter { $0.value.hasSuffix(" (fetch)") }
    let all = written + expanded.map { ("remote.\($0.key).url", $0.value.dropLast(" (fetch)".count)) }
    return (all.filter { $0.key == "remote.origin.url" } + all).map { String($0.value) }
  }

  /// Returns the git folder, the one that all worktrees share, and the top of the worktree.
  private func paths() throws(GitError) -> [String] {
    if let known = knownPaths.withLock({ $0 }) { return known }
    let lines = try answer(["rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--show-toplevel"])
    knownPaths.withLock { $0 = lines }
    return lines
  }

  private func pairs(in lines: [String], separator: Character) -> [(key: Substring, value: Substring)] {
    lines.map { $0.split(separator: separator, maxSplits: 1) }.filter { $0.count == 2 }.map { ($0[0], $0[1]) }
  }

  private func answer(_ arguments: [String]) throws(GitError) -> [String] {
    guard Git.isInstalled else { return [] }
    let result = try git.attempt(arguments)
    return result.status == 0 ? result.output.lines : []
  }
}
