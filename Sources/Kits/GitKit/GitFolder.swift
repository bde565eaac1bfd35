import SystemKit

/// Quick questions about the checkout that a folder is in. Each costs one launch of git, unlike opening a `Repository`.
///
/// Outside a checkout, and on a machine without git, every answer is nil or empty.
package struct GitFolder: Sendable {
  private var git: Git

  package init(at path: String) {
    git = Git.readOnly(in: path)
    git.silenceLimit = .seconds(10)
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
  package func root() throws(GitError) -> String? { try answer(["rev-parse", "--show-toplevel"]).first }

  /// Returns the repository's first worktree, or its git folder if it is bare or does not record where that is.
  package func mainFolder() throws(GitError) -> String? {
    let lines = try answer(["rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--show-toplevel"])
    guard lines.count == 3 else { return nil }
    if lines[0] == lines[1] { return lines[2] }
    return try Repository(at: git.folder)?.worktrees().first?.path
  }

  /// Returns each remote's URL, both as configured and after git has applied `insteadOf`. Those of `origin` come first.
  package func remoteAddresses() throws(GitError) -> [String] {
    let written = pairs(in: try answer(["config", "--get-regexp", #"^remote\..*\.url$"#]), separator: " ")
    guard !written.isEmpty else { return [] }
    let expanded = pairs(in: try answer(["remote", "-v"]), separator: "\t").filter { $0.value.hasSuffix(" (fetch)") }
    let all = written + expanded.map { ("remote.\($0.key).url", $0.value.dropLast(" (fetch)".count)) }
    return (all.filter { $0.key == "remote.origin.url" } + all).map { String($0.value) }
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
