import GitKit
import TransitDomain
import TransitSync

// Gives git's answers in Transit's own types.
extension Repository {
  /// Returns the history of some commits, newest first, without that of the `excluded` ones.
  func history(of tips: [String], excluding excluded: [String]) throws -> [Commit] {
    try commits(tips, excluding: excluded).map {
      Commit(
        hash: $0.hash, parents: $0.parents, authorTime: $0.authorTime, commitTime: $0.commitTime, subject: $0.subject)
    }
  }

  /// - Parameter withLines: Pass false to get only the files and their line counts.
  func diff(from old: String, to new: String, omissions: [Omission], withLines: Bool, context: Int) throws -> Diff {
    let diff = try diff(from: old, to: new, patchLimit: withLines ? Diff.byteLimit : nil, context: context)
    return Diff(
      counts: diff.counts, patch: diff.patch, omissions: omissions + diff.missing.map { Omission($0, .notDownloaded) })
  }
}

extension RepositoryRemote {
  /// Runs a fetch or a push, and gives its failure in words that hold no password.
  @discardableResult
  func calling<Value>(isPush: Bool, _ call: (RepositoryRemote) throws -> Value) throws -> Value {
    do { return try call(self) } catch let error as GitError {
      let reason = RemoteAddress.redacted(error.words)
      throw TransitError.cannotMerge(
        .remoteFailed(remote: name, isPush: isPush, reason: reason, wantsTerminal: error.wantsTerminal))
    }
  }

  /// Updates this machine's copy of a branch, and returns its commit. Returns nil if the remote has no such branch.
  @discardableResult
  func update(_ branch: String) throws -> String? { try calling(isPush: false) { try $0.fetch(branch) } }
}

extension GitMessage {
  /// The message as one item of a list of commits, as in a squash or a pull request. Its trailers are left out.
  var listEntry: String { "* " + subject + (body.isEmpty ? "" : "\n\n" + body) }
}
