import SystemKit

/// Reads the files of a worktree through a copy of its index, with every filter switched off. So it changes nothing, and
/// runs none of the repository's programs.
package struct WorktreeReader: Sendable {
  /// A path as git gives it, which need not be UTF-8. A folder's ends with a slash.
  package struct Path: Hashable, Sendable {
    let bytes: ArraySlice<UInt8>

    package var text: String { bytes.text }
    package var isFolder: Bool { bytes.last == UInt8(ascii: "/") }
  }

  /// The top of the worktree.
  package let root: String
  private var repository: Repository
  private let index: String

  private var git: Git { repository.git }

  /// Runs `body` on a reader of a repository's worktree.
  package static func reading<Value>(_ repository: Repository, _ body: (WorktreeReader) throws -> Value) throws -> Value
  {
    try FileSystem.withTemporaryDirectory(named: "transit") {
      try body(WorktreeReader(repository, index: $0 + "/index"))
    }
  }

  private init(_ original: Repository, index: String) throws {
    root = original.root ?? original.folder
    self.index = index
    repository = original
    repository.git.folder = root
    repository.git.variables["GIT_INDEX_FILE"] = index
    repository.git.settings += original.names(under: "filter").flatMap { name in
      ["clean", "process", "required"].map { "filter.\(name).\($0)=" }
    }
    // Git compares the index's modification time with each file's, so the copy must keep that time.
    if FileSystem.exists(original.gitFolder + "/index") {
      try FileSystem.copyWithItsTime(original.gitFolder + "/index", to: index)
    }
  }

  /// Returns the paths that differ from the index, and the new ones that git does not ignore.
  package func changedPaths() throws -> (modified: [Path], new: [Path]) {
    // Each command visits the whole worktree, so they run side by side. Unlike `git status`, `git ls-files` runs nothing
    // inside a submodule.
    let (modified, new) = try BackgroundThread.both(
      { try list(["--modified"]) }, { try list(["--others", "--exclude-standard"]) })
    // A file with a merge conflict is listed once for each side.
    var seen: Set<Path> = []
    return (modified.filter { seen.insert($0).inserted }, new)
  }

  /// Returns the paths that git ignores. A folder stands for all that it holds.
  package func ignoredPaths() throws(GitError) -> [String] {
    try list(["--others", "--ignored", "--exclude-standard", "--directory"]).map(\.text)
  }

  /// Returns the files whose changes git has been told not to look for.
  package func unwatchedPaths() throws(GitError) -> [String] {
    try list(["-v"]).filter { $0.bytes.first != UInt8(ascii: "H") }.map { $0.bytes.dropFirst(2).text }
  }

  /// Sorts out the modified paths that git stores through a filter, whose working files never equal what is stored.
  /// - Returns: Those that have been written since git last looked, and those that have not.
  package func filteredPaths(among paths: [Path]) throws -> (edited: Set<Path>, untouched: Set<Path>) {
    guard !paths.isEmpty, case let filters = repository.names(under: "filter"), !filters.isEmpty else {
      return ([], [])
    }
    let values = try repository.attribute("filter", of: Self.input(paths))
    let filtered = Set(zip(paths, values).filter { filters.contains($0.1) }.map(\.0))
    guard !filtered.isEmpty, let indexed = FileFacts(of: index)?.written else { return (filtered, []) }
    // Git reads a file that is from the same second as the index. A newer copy makes it go by size and time alone.
    try File(index + "-newer", .replace).write(File(index).readToEnd())
    try FileSystem.setModificationTime(of: index + "-newer", to: indexed + 2000)
    let differing = Set(try list(["--modified"], with: git.with("GIT_INDEX_FILE", index + "-newer")))
    let untouched = filtered.subtracting(differing).filter {
      FileFacts(of: root + "/" + $0.text)?.written ?? .max <= indexed
    }
    return (filtered.subtracting(untouched), untouched)
  }

  /// Returns the tree of the index, after some paths have been read from the worktree.
  /// Precondition: `keepObjects` had been called on the repository, so that the tree is written outside it.
  package func tree(adding paths: [Path]) throws(GitError) -> String {
    try git.updateIndex(from: paths.map(\.bytes))
    return try git.text(["write-tree", "--missing-ok"])
  }

  /// Returns the submodules that are checked out, by path.
  package func submodules() throws -> [(path: String, repository: Repository)] {
    guard FileSystem.exists(root + "/.gitmodules") else { return [] }
    let paths = try list(["--stage"]).filter { $0.bytes.starts(with: "160000 ".utf8) }.map {
      $0.bytes.drop { $0 != 0x09 }.dropFirst().text
    }
    return try paths.compactMap { path in
      // A link can lead back out of the worktree. Following it could go round in circles.
      guard let inner = try Repository(worktreeAt: root + "/" + path), inner.root?.hasPrefix(root + "/") == true else {
        return nil
      }
      return (path, inner)
    }
  }

  /// Returns the submodules that have uncommitted changes.
  package func editedSubmodules() throws -> [String] {
    try submodules().filter { try Self.reading($0.repository) { try $0.hasEdits() } }.map(\.path)
  }

  private func hasEdits() throws -> Bool {
    let (modified, new) = try changedPaths()
    let staged = try git.output(["diff-index", "--cached", "--name-only", "--ignore-submodules=dirty", "HEAD", "--"])
    let untouched = try filteredPaths(among: modified).untouched
    return try modified.count > untouched.count || !new.isEmpty || !staged.isEmpty || !editedSubmodules().isEmpty
  }

  private func list(_ options: [String], with other: Git? = nil) throws(GitError) -> [Path] {
    try (other ?? git).output(["ls-files", "-z"] + options).split(separator: 0).map(Path.init)
  }

  private static func input(_ paths: [Path]) -> [UInt8] { paths.flatMap { $0.bytes + [0] } }
}

extension Git {
  /// Reads some paths from the worktree into the index. One whose folder has become a link counts as deleted.
  /// Precondition: `folder` is the top of the worktree.
  func updateIndex(from paths: [ArraySlice<UInt8>]) throws(GitError) {
    let groups = Dictionary(grouping: paths) { path in
      path.indices.contains { end in
        path[end] == UInt8(ascii: "/") && FileFacts(of: folder + "/" + path[..<end].text)?.isFolder == false
      }
    }
    for (isGone, options) in [(true, ["--force-remove"]), (false, ["--add", "--remove", "--replace"])] {
      guard let group = groups[isGone] else { continue }
      try output(["update-index"] + options + ["-z", "--stdin"], input: group.flatMap { $0 + [0] })
    }
  }
}
