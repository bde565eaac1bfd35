/// For each of some phrases, the tasks that have it in a comment.
///
/// A task's summary has no comments, so the application layer collects these matches and gives them to the `Query`.
package struct CommentMatches: Equatable, Sendable {
  private var tasks: [FoldedText: Set<UUID>] = [:]

  package init(of phrases: [FoldedText] = []) {
    for phrase in phrases { tasks[phrase] = [] }
  }

  package mutating func add(_ comment: String, on task: UUID) {
    let text = FoldedText(comment)
    for phrase in Array(tasks.keys) where text.contains(phrase) { tasks[phrase]?.insert(task) }
  }

  func includes(_ task: UUID) -> Bool { tasks.values.contains { $0.contains(task) } }

  func has(_ phrase: FoldedText, on task: UUID) -> Bool { tasks[phrase]?.contains(task) == true }
}
