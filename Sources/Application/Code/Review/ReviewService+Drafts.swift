import JSONKit
import SystemKit
import TransitDomain
import TransitStore

// The comments on lines of a diff. They are kept in a file on this machine until a verdict sends them.
extension ReviewService {
  /// Returns the unsent comments of all tasks.
  package func drafts() throws(TransitError) -> [UUID: [LineComment]] {
    do {
      let ids = try FileSystem.names(in: store.places.drafts).compactMap(UUID.init(text:))
      return try Dictionary(uniqueKeysWithValues: ids.map { ($0, try drafts(on: $0)) })
    } catch {
      throw TransitError(fromStore: error)
    }
  }

  /// Saves a comment in place of any other on the same line. Blank text only removes that one.
  package func saveDraft(_ comment: LineComment, on task: UUID) throws {
    try changeDrafts(on: task) { all in
      let others = all.filter { $0.handoff != comment.handoff || !$0.place.isSameLine(as: comment.place) }
      return others + (comment.text.isBlank ? [] : [comment])
    }
  }

  /// Moves the comments on a task's open handoff to where their lines are now.
  /// - Parameter diff: Gives the task's whole diff. It is read only if there are comments.
  func followDrafts(on task: TaskSummary, in diff: () throws -> Diff) throws {
    guard try !drafts(on: task.id).about(task).isEmpty else { return }
    let diff = try diff()
    try changeDrafts(on: task.id) { $0.map { $0.handoff == task.work.handoff?.id ? $0.following(diff) : $0 } }
  }

  /// Removes the comments that a verdict has sent. Any that were written meanwhile stay.
  func removeDrafts(_ sent: [LineComment], on task: UUID) throws(TransitError) {
    guard !sent.isEmpty else { return }
    do { try changeDrafts(on: task) { $0.filter { !sent.contains($0) } } } catch {
      throw TransitError(fromStore: error)
    }
  }

  func drafts(on task: UUID) throws -> [LineComment] {
    // A line that is damaged loses one comment, and must not keep the board from opening.
    let lines = try FileSystem.contents(of: file(ofDraftsOn: task))?.split(separator: 0x0A) ?? []
    return lines.compactMap { (try? JSON(parsing: Array($0))).flatMap(LineComment.init) }
  }

  private func changeDrafts(on task: UUID, _ change: ([LineComment]) -> [LineComment]) throws {
    try FileLock.holding(.exclusive, onFolder: store.places.drafts, whileWaiting: store.whileWaiting) {
      let before = try drafts(on: task)
      let after = change(before)
      guard after != before else { return }
      guard !after.isEmpty else { return try FileSystem.remove(file(ofDraftsOn: task)) }
      try FileSystem.replace(file(ofDraftsOn: task), with: after.flatMap(\.json.line))
    }
  }

  private func file(ofDraftsOn task: UUID) -> String { store.places.drafts + "/" + task.text }
}
