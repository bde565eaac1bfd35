import GitKit
import TransitDomain

/// Finds out whether a branch has some code now, by whichever route it came: a merge, a rebase or a squash.
///
/// Precondition: `keepObjects` has been called on the repository.
struct ArrivalSearch {
  enum Finding: Equatable {
    /// The code came with this commit, and has not been taken out.
    case present(since: String)
    case reverted
    case absent

    var isPresent: Bool { if case .present = self { true } else { false } }
  }

  /// How many commits are tried in the search for a copy of the code, or for its revert.
  private static let limit: Int = 20

  private let repository: Repository
  private let version: CodeVersion
  private let mergeCommit: String?

  /// - Parameter mergeCommit: The commit with which Transit has merged this version, if it has.
  init(for version: CodeVersion, mergedAs mergeCommit: String? = nil, in repository: Repository) {
    self.repository = repository
    self.version = version
    self.mergeCommit = mergeCommit
  }

  /// Looks at the local and the remote copies of a branch. A copy that is only behind another does not count.
  func find(in tips: [String]) throws -> Finding {
    let findings = try repository.latest(of: tips).map(find)
    return findings.contains(.reverted) ? .reverted : findings.first(where: \.isPresent) ?? .absent
  }

  private func find(in tip: String) throws -> Finding {
    let known = [mergeCommit, version.uncommitted.isEmpty ? version.commit : nil].compactMap { $0 }
    let landing = try known.first { try repository.isAncestor($0, of: tip) }
    if landing == tip { return .present(since: tip) }
    guard try repository.has(version.tree), try repository.has(version.from) else {
      // The commits of a squashed branch are pruned in time. The commit that merged them has the same changes.
      guard let landing, landing == mergeCommit else { return landing.map(Finding.present) ?? .absent }
      let merged = CodeVersion(commit: landing, tree: landing, from: landing + "^", uncommitted: [])
      return try ArrivalSearch(for: merged, in: repository).find(in: tip)
    }
    let paths = try repository.changedPaths(from: version.from, to: version.tree)
    guard let path = paths.first else { return landing.map(Finding.present) ?? .absent }
    guard var arrival = try landing ?? copy(in: tip, after: version.commit, changing: path) else { return .absent }
    if try arrival == tip || hasCode(tip) { return .present(since: arrival) }
    if try isUndone(in: tip, after: arrival, paths: paths, byAnyCommit: landing == nil) { return .reverted }
    while let revert = try revert(of: arrival, in: tip) {
      guard let again = try copy(in: tip, after: revert, changing: path) else { return .reverted }
      arrival = again
    }
    return .present(since: arrival)
  }

  private func hasCode(_ commit: String) throws -> Bool {
    try repository.commit(commit, hasChangesFrom: version.from, to: version.tree)
  }

  /// Later commits may have changed the same lines again, so those that touch one of the files are tried in turn.
  private func copy(in tip: String, after start: String, changing path: String) throws -> String? {
    let touching = try repository.commits(changing: path, in: tip, after: [start])
    return touching.isEmpty ? nil : try (touching.suffix(Self.limit).reversed() + [tip]).first(where: hasCode)
  }

  /// Whether none of the code is left. Work that has replaced it among other changes is no revert.
  private func isUndone(in tip: String, after arrival: String, paths: [String], byAnyCommit: Bool) throws -> Bool {
    guard try repository.commit(tip, hasChangesFrom: version.tree, to: version.from) else { return false }
    return try byAnyCommit
      || repository.commits(changing: paths[0], in: tip, after: [arrival]).prefix(Self.limit).contains {
        try repository.changedPaths(from: $0 + "^", to: $0) == paths
          && repository.commit($0 + "^", hasChangesFrom: version.from, to: version.tree)
          && !hasCode($0)
      }
  }

  /// Returns a commit that says that it reverts the arrival, or the merge that brought the arrival in.
  private func revert(of arrival: String, in tip: String) throws -> String? {
    try repository.reverts(in: [tip], after: [arrival]).prefix(Self.limit).first { _, reverted in
      try arrival.hasPrefix(reverted)
        || (repository.isAncestor(arrival, of: reverted) && !repository.isAncestor(arrival, of: reverted + "^"))
    }?.hash
  }
}
