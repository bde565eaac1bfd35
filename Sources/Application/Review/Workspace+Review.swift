import TransitDomain
import TransitStore

extension Workspace {
  /// Gives the person's word on one task. Before a review goes back, its files are kept as they were reviewed.
  package func respond(
    _ action: ResponseAction, to reference: TaskReference, text: String?, seen: TaskSummary? = nil, by author: Author
  ) throws(TransitError) -> TaskService.Outcome {
    if action == .sendBack, case let found = try tasks.detail(reference), found.task.summary.status == .readyForReview {
      do { try review.keepReviewed(found) } catch {
        // The code may well be elsewhere. The next diff then goes by the dates of the commits.
      }
    }
    return try tasks.respond(action, to: .named([reference]), text: text, seen: seen.map { [$0] } ?? [], by: author)[0]
  }

  /// The project of a checkout, which from now on is known to be there.
  package func recognize(_ checkout: Checkout, among candidates: [Project]) throws(TransitError) -> Project? {
    guard let project = checkout.project(among: candidates) else { return nil }
    try review.remember(checkout, of: project)
    return project
  }

  /// Notes that the person is reading the log, and returns when they last did.
  package func noteLook() throws(TransitError) -> Timestamp? {
    let last = try settings.load().lastLook
    try settings.update { $0.lastLook = store.now() }
    return last
  }
}
