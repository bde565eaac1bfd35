/// One line of the log: a single entry, one change to many tasks, or all that happened to one task.
package struct LogLine: Equatable, Sendable {
  /// What the entries of one bulk change have in common. One transaction gives all its changes the same date.
  private struct BulkKey: Hashable {
    let milliseconds: Int
    let author: String
    let pastTense: String

    init(_ item: TimelineItem) {
      milliseconds = item.date.milliseconds
      author = item.author.name
      pastTense = item.pastTense
    }
  }

  /// The fewest tasks that make a bulk change.
  private static let bulkSize: Int = 3

  /// The entries, newest first. There is at least one.
  package let entries: [Activity]
  /// Whether the entries are one change to several tasks. Otherwise they are all of one task.
  package let isBulk: Bool

  package init(_ entry: Activity) { self.init([entry], isBulk: false) }

  private init(_ entries: [Activity], isBulk: Bool) {
    self.entries = entries
    self.isBulk = isBulk
  }

  package var latest: Activity { entries[0] }

  /// The entry that says most about the line: the latest that is neither an edit nor a comment, if there is one.
  package var main: Activity { entries.first { !$0.item.isOnlyComment && $0.item.smallEdits.isEmpty } ?? latest }

  package var comment: String? { entries.lazy.compactMap(\.item.comment).first }

  /// What happened, in words.
  package var headline: String {
    entries.allSatisfy { $0.item.headline == latest.item.headline } ? latest.item.headline : main.item.pastTense
  }

  /// What came of it, in few words, such as `Moved to Spec, 2 comments`.
  package var outcome: String {
    guard !isBulk else { return latest.item.pastTense }
    let comments = entries.count(where: \.item.isOnlyComment)
    let parts = [
      main.item.isOnlyComment ? nil : main.item.pastTense, comments == 0 ? nil : comments.counting("comment"),
    ]
    return parts.compactMap { $0 }.joined(separator: ", ")
  }

  /// Returns a line for each entry, except that a bulk change gets one line.
  /// - Parameter entries: The entries, newest first.
  /// - Parameter unfolding: The dates of bulk changes to list task by task.
  package static func all(of entries: [Activity], unfolding: [Timestamp] = []) -> [LogLine] {
    let bulks = bulkChanges(in: entries.filter { !unfolding.contains($0.item.date) })
    var shown: Set<BulkKey> = []
    return entries.compactMap { entry in
      let key = BulkKey(entry.item)
      guard let bulk = bulks[key] else { return LogLine(entry) }
      return shown.insert(key).inserted ? LogLine(bulk, isBulk: true) : nil
    }
  }

  /// Returns a line for each bulk change, and one for each task that something else happened to.
  package static func summary(of entries: [Activity], unfolding: [Timestamp]) -> [LogLine] {
    let lines = all(of: entries, unfolding: unfolding)
    var byTask = Dictionary(grouping: entries, by: \.task.id)
    return lines.compactMap { line in
      line.isBulk ? line : byTask.removeValue(forKey: line.latest.task.id).map { LogLine($0, isBulk: false) }
    }
  }

  private static func bulkChanges(in entries: [Activity]) -> [BulkKey: [Activity]] {
    Dictionary(grouping: entries) { BulkKey($0.item) }.filter { _, group in
      group.count >= bulkSize && Set(group.map(\.task.id)).count == group.count
    }
  }
}

extension TimelineItem {
  /// The headline without the status that the task came from, which differs among the tasks of a bulk move.
  fileprivate var pastTense: String { status.map { "Moved to " + $0.title } ?? headline }
}
