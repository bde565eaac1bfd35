import GitKit
import SystemKit
import TransitDomain

/// The files of a worktree as they are now, including uncommitted and new ones, as a git tree.
///
/// Only files that differ from the index are read. A path that would be slow to read, or that only one of the
/// repository's own programs could compare, stays as the index has it and is listed in `omissions`.
struct WorkingFiles {
  /// The hash of the tree.
  let tree: String
  var omissions: [Omission] = []

  /// Precondition: `keepObjects` has been called on the repository, so that the tree is written outside it.
  /// - Parameter prepared: What `prepare` has made in the worktree. The tree leaves that out.
  static func read(from repository: Repository, leavingOut prepared: PreparedFiles?) throws -> WorkingFiles {
    try WorktreeReader.reading(repository) { reader in
      var (modified, new) = try reader.changedPaths()
      let filtered = try reader.filteredPaths(among: modified)
      modified.removeAll { filtered.untouched.contains($0) || prepared?.hasEdited($0.text, in: reader.root) == true }
      new.removeAll { prepared?.owns($0.text, in: reader.root) == true }
      var omissions = try reader.editedSubmodules().map { Omission($0, .editedSubmodule) }
      var wanted: Set<WorktreeReader.Path> = []
      var total = 0
      // The smallest files come first, so that a few generated ones cannot crowd out the source code.
      let sizes = (modified + new).map { (path: $0, size: FileSystem.size(of: reader.root + "/" + $0.text)) }
      for (path, size) in sizes.sorted(by: { $0.size ?? 0 < $1.size ?? 0 }) {
        total += size ?? 0
        if let reason = reason(toOmit: path, size: size, total: total, isFiltered: filtered.edited.contains(path)) {
          omissions.append(Omission(path.text, reason))
        } else {
          wanted.insert(path)
        }
      }
      // A file must leave the index before a folder of the same name can enter it, so git's own order is kept.
      return WorkingFiles(tree: try reader.tree(adding: (modified + new).filter(wanted.contains)), omissions: omissions)
    }
  }

  private static func reason(toOmit path: WorktreeReader.Path, size: Int?, total: Int, isFiltered: Bool)
    -> Omission.Reason?
  {
    if path.isFolder { return .nestedRepository }
    // A file that is missing was deleted, which can always be shown.
    guard let size else { return nil }
    if isFiltered { return .filtered }
    if size > Omission.sizeLimit { return .tooLarge }
    return total > Omission.totalSizeLimit ? .tooMany : nil
  }
}

extension [Omission] {
  /// Returns the paths that really differ. Only the user's filters can tell that for a filtered file.
  func differingPaths(in repository: Repository) throws -> [String] {
    try filter { $0.reason != .filtered }.map(\.path)
      + RepositoryWriter(repository).editedPaths(among: filter { $0.reason == .filtered }.map(\.path))
  }
}
