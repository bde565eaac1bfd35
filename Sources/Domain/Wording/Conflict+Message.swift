extension Conflict {
  /// Says who or what got to the task first, and what to do next.
  /// - Parameter task: The task's ID, such as `T-42`.
  func message(about task: String) -> String {
    switch self {
    case .wrongStatus(let actual, let expected):
      "\(task) is \(actual.rawValue.quoted), not \(expected.rawValue.quoted)."
    case .descriptionChanged: "The description of \(task) is not the one given. Read it again."
    case .changedSinceShown(let status):
      "\(task) has changed since it was shown, and is now \(status.rawValue). Look at it again."
    case .finished(let status): "\(task) is \(status.rawValue) already."
    case .held(let agent):
      "\(task) is held by \(agent.fullName)" + (agent.hasEnded ? ", which is gone. Claim it by its ID." : ".")
    case .reserved(let agent): "\(task) is reserved for \(agent.fullName), which handed it over."
    case .takenBack(let author): "\(author) has taken \(task) back."
    case .lostInSync: "Another agent's claim of \(task) was published first."
    case .noOpenQuestion: "\(task) has no open question."
    case .notAHandoff(let status): "\(task) is \(status.rawValue.quoted), not a handoff."
    case .cannotQueueHandoff(let status): "\(task) is \(status.rawValue). Approve it or send it back to queue it."
    case .cannotQueueHeld(let agent): "\(task) is held by \(agent.fullName). Release it first."
    case .cannotUnqueueHeld(let agent):
      "\(task) is not queued: \(agent.fullName) has claimed it. Release it to take it back."
    case .cannotUndo(let field, let author): "Cannot undo: \(author) has changed the \(field) of \(task) since."
    }
  }
}
