import TransitDomain
import TransitStore

extension TaskService {
  /// Looks for a query's words and `comment:` terms in the comments of the tasks on the board.
  package func commentMatches(for query: Query) throws(TransitError) -> CommentMatches {
    try store.read { try $0.commentMatches(of: query.reachingComments.commentPhrases, includingFinished: false) }
  }

  /// Counts the tasks that a search misses only because it does not look for its words in comments.
  package func countMatchingOnlyInComments(_ search: TaskSearch) throws(TransitError) -> Int {
    try store.read { snapshot in
      var filter = try search.resolved(in: snapshot, at: store.now())
      guard case let wider = filter.query.reachingComments, wider != filter.query else { return 0 }
      filter.query.commentMatches = try snapshot.commentMatches(
        of: wider.commentPhrases, includingFinished: filter.reachesFinishedTasks)
      let isMissed = filter.matchesOnlyInComments()
      var count = 0
      try snapshot.forEachTask(includingFinished: filter.reachesFinishedTasks) { if isMissed($0) { count += 1 } }
      return count
    }
  }
}

extension Snapshot {
  /// Returns the filter with what its `comment:` terms need. No comments are read if it has none.
  func withCommentMatches(_ filter: TaskFilter) throws -> TaskFilter {
    var filter = filter
    filter.query.commentMatches = try commentMatches(
      of: filter.query.commentPhrases, includingFinished: filter.reachesFinishedTasks)
    return filter
  }

  fileprivate func commentMatches(of phrases: [FoldedText], includingFinished: Bool) throws -> CommentMatches {
    var matches = CommentMatches(of: phrases)
    guard !phrases.isEmpty else { return matches }
    try forEachHistory(since: includingFinished ? nil : now) { history in
      guard history.summary?.commentCount ?? 0 > 0 else { return }
      for comment in try history.remarks().compactMap(\.comment) { matches.add(comment, on: history.id) }
    }
    return matches
  }
}
