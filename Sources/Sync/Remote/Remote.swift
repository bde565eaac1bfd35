import TransitDomain

/// The shared log of changes, with the counter, behind a compare-and-swap.
package protocol Remote {
  /// Reads what the remote gained since `known`, or all that it holds if that is nil or no longer part of it.
  func pull(since known: RemoteHead?) throws -> Pull

  /// Adds changes and sets the counter, if the remote is still at `parent`.
  func push(_ changes: @escaping ChangeSource, counter: Int, onto parent: RemoteHead?) throws -> PushResult
}

/// One state of the remote.
package struct RemoteHead: Equatable, Sendable {
  package let commit: String
  /// The last display number that was handed out.
  package let counter: Int
}

package struct Pull {
  /// Nil if the remote has no Transit branch.
  package let head: RemoteHead?
  /// Whether `changes` is all that the remote holds.
  package let isComplete: Bool
  /// The bytes of the files that hold the changes.
  package var size: Int = 0
  package var changes: ChangeSource = { _ in }
}

package enum PushResult {
  case accepted(RemoteHead)
  /// Another machine pushed first.
  case overtaken(reason: String)
}
