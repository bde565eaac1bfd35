import JSONKit

/// What one round of sync did.
package struct SyncSummary: Equatable, Sendable {
  /// How many changes were received and sent.
  package var pulled: Int = 0
  package var pushed: Int = 0
  /// How many waiting tasks got their numbers.
  package var numbered: Int = 0
  package var renumbered: [Renumbering] = []

  package init() {}
}

/// A local number that was already taken on the remote, and its replacement.
package struct Renumbering: Equatable, Sendable {
  package let old: Int
  package let new: Int
  package let name: String

  package init(old: Int, new: Int, name: String) {
    self.old = old
    self.new = new
    self.name = name
  }

  package var text: String { "\(TaskSummary.label(for: old)) → \(TaskSummary.label(for: new))  \(name)" }
  package var json: JSON { ["old": .int(old), "new": .int(new), "name": .string(name)] }
}
