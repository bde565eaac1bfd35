import SystemKit
import TransitDomain

/// The files of a worktree as they are now, including uncommitted and new ones, as a git tree.
///
/// Only files that differ from the index are read. A path that would be slow to read, or that only one of the
/// repository's own programs could compare, stays as the index has it and is listed in `omissions`.
struct WorkingFiles {
  /// A path as git gives it, which need not be UTF-8.
  private typealias Path = ArraySlice<UInt8>

  /// The hash of the tree.
  let tree: String
  let omissions: [Omission]

  init(tree: String, omissions: [Omission] = []) {
    self.tree = tree
    self.omissions = omissions
  }

  /// Precondition: `keepObjects` has been called on the repository, so that the tree is written outside it.
  static func read(from original: Repository) throws -> WorkingFiles {
    try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      let repository = try original.withOwnIndex(in: scratch)
      let (modified, new) = try changedPaths(in: repository)
      let filtered = try filteredPaths(among: modified, in: repository)
      var omissions = try editedSubmodules(in: repository).map { Omission($0, .editedSubmodule) }
      var wanted: Set<Path> = []
      var total = 0
      // The smallest files come first, so that a few generated ones cannot crowd out the source code.
      let sizes = (modified + new).map { (path: $0, size: FileSystem.size(of: repository.root + "/" + text(of: $0))) }
      for (path, size) in sizes.sorted(by: { $0.size ?? 0 < $1.size ?? 0 }) {
        total += size ?? 0
        if let reason = reason(toOmit: path, size: size, total: total, isFiltered: filtered.contains(path)) {
          omissions.append(Omission(text(of: path), reason))
        } else {
          wanted.insert(path)
        }
      }
      // A file must leave the index before a folder of the same name can enter it, so git's own order is kept.
      if case let paths = (modified + new).filter(wanted.contains), !paths.isEmpty {
        _ = try repository.run(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], input: list(paths))
      }
      return WorkingFiles(tree: try repository.text(["write-tree", "--missing-ok"]), omissions: omissions)
    }
  }

  private static func reason(toOmit path: Path, size: Int?, total: Int, isFiltered: Bool) -> Omission.Reason? {
    if path.last == UInt8(ascii: "/") { return .nestedRepository }
    // A file that is missing was deleted, which can always be shown.
    guard let size else { return nil }
    if isFiltered { return .filtered }
    if size > Omission.sizeLimit { return .tooLarge }
    return total > Omission.totalSizeLimit ? .tooMany : nil
  }

  private static func text(of path: Path) -> String { String(decoding: path, as: UTF8.self) }

  /// Unlike `git status` and `git add`, `git ls-files` runs nothing inside a submodule.
  private static func changedPaths(in repository: Repository) throws -> (modified: [Path], new: [Path]) {
    // Each of the two commands visits the whole worktree, so they run side by side.
    let (modified, new) = try BackgroundThread.both(
      { try repository.run(["ls-files", "-z", "--modified"]).split(separator: 0) },
      { try repository.run(["ls-files", "-z", "--others", "--exclude-standard"]).split(separator: 0) })
    // A file with a merge conflict is listed once for each side.
    var seen: Set<Path> = []
    return (modified.filter { seen.insert($0).inserted }, new)
  }

  /// Returns the paths that git stores through a filter, so that their working files never equal what is stored.
  private static func filteredPaths(among paths: [Path], in repository: Repository) throws -> Set<Path> {
    guard !paths.isEmpty, case let filters = repository.names(under: "filter"), !filters.isEmpty else { return [] }
    let output = try repository.run(["check-attr", "-z", "--stdin", "filter"], input: list(paths))
    // Each answer has three fields: the path, the attribute and its value.
    let fields = output.split(separator: 0, omittingEmptySubsequences: false)
    let values = stride(from: 2, to: fields.count, by: 3).map { String(decoding: fields[$0], as: UTF8.self) }
    return Set(zip(paths, values).filter { filters.contains($0.1) }.map(\.0))
  }

  private static func editedSubmodules(in repository: Repository) throws -> [String] {
    guard FileSystem.exists(repository.root + "/.gitmodules") else { return [] }
    let entries = try repository.run(["ls-files", "-z", "--stage"]).split(separator: 0)
    let paths = entries.filter { $0.starts(with: "160000 ".utf8) }.map {
      String(decoding: $0.drop { $0 != UInt8(ascii: "\t") }.dropFirst(), as: UTF8.self)
    }
    return try paths.filter { try hasEdits(at: repository.root + "/" + $0, below: repository.root) }
  }

  private static func hasEdits(at folder: String, below parent: String) throws -> Bool {
    guard FileSystem.exists(folder + "/.git"), let submodule = Repository(at: folder) else { return false }
    return try FileSystem.withTemporaryDirectory(named: "transit") { scratch in
      let repository = try submodule.withOwnIndex(in: scratch)
      // A link can lead back out of the worktree. Following it could go round in circles.
      guard repository.root.hasPrefix(parent + "/") else { return false }
      let (modified, new) = try changedPaths(in: repository)
      let staged = try repository.run([
        "diff-index", "--cached", "--name-only", "--ignore-submodules=dirty", "HEAD", "--",
      ])
      return try !modified.isEmpty || !new.isEmpty || !staged.isEmpty || !editedSubmodules(in: repository).isEmpty
    }
  }

  private static func list(_ paths: [Path]) -> [UInt8] { paths.flatMap { $0 + [0] } }
}
