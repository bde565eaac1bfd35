extension Conflict {
  /// Whether the message starts with "Cannot undo", and so has no need to say that nothing was changed.
  var refusesUndo: Bool {
    switch self {
    case .cannotUndo, .cannotUndoAfterAgent, .cannotUndoAfterMerge: true
    default: false
    }
  }

  /// Says who or what got to the task first, and what to do next.
  /// - Parameter task: The task's ID, such as `T-42`.
  func message(about task: String) -> String {
    switch self {
    case .wrongStatus(let actual, let expected):
      "\(task) is \(actual.rawValue.quoted), not \(expected.rawValue.quoted)."
    case .descriptionChanged: "The description of \(task) has changed since you read it. Read it again."
    case .changedSinceShown(let status):
      "\(task) has changed since it was shown, and is now \(status.rawValue). Look at it again."
    case .finished(let status): "\(task) is \(status.rawValue) already. Only the user can reopen it for agents."
    case .held(let agent):
      "\(task) is held by \(agent.fullName)"
        + (agent.hasEnded
          ? ", which is no longer running. To take it over, claim it by its ID."
          : ". Take another task, or ask the user to release it.")
    case .reserved(let agent):
      "\(task) is reserved for \(agent.fullName), which handed it over. Take another task, or try again in two minutes."
    case .claimEnded(let cause, let holder):
      cause.message(about: task, holder: holder) + " Stop working on it. You can still comment on it."
    case .unknownHandle:
      "The claim that you passed is unknown, out of date, or not for \(task). Claim the task again without it to get a new one."
    case .onlyForUser(let step):
      "Only the user can \(step), and you are an agent. Hand your work over by moving it to ready-for-review."
    case .hasSteps: "\(task) is not built itself. Its steps are, and it is done when they are."
    case .specChanged: "The spec of \(task) has changed since you read it. Read it again with `transit show \(task)`."
    case .queuedBySameAgent:
      "You queued \(task) yourself, so you cannot confirm it. The user can, on the board or with `transit queue`."
    case .cannotUndoAfterMerge: "Cannot undo: the code of \(task) has been merged since then. Revert the merge instead."
    case .notYourComment: "You can change only your own comments on \(task)."
    case .requestIsOver: "The permission request on \(task) has already been answered or withdrawn."
    case .startedForAnotherTask:
      "You cannot claim \(task). Transit started you for one task, and you can claim no other."
    case .noOpenQuestion: "\(task) has no open question. Write a comment instead."
    case .hasPullRequest(let pullRequest):
      "\(task) is done once its pull request \(pullRequest.label) is merged. Merge the task to approve its code."
    case .notAHandoff(let status):
      "\(task) is \(status.rawValue.quoted), so there is nothing to approve or send back. An agent has to hand it over first."
    case .cannotQueueFinished(let status):
      "\(task) is \(status.rawValue), so no agent can take it. Move it to an unfinished status first."
    case .cannotQueueHandoff(let status): "\(task) is \(status.rawValue). Approve it or send it back to queue it."
    case .cannotQueueHeld(let agent): "\(task) is held by \(agent.fullName). Release it first."
    case .cannotUnqueueHeld(let agent):
      "\(task) is not queued: \(agent.fullName) has claimed it. Release it to take it back."
    case .cannotUndoAfterAgent(let agent, let isClaim, let holdsTask):
      "Cannot undo: \(agent.shortName) has already \(isClaim ? "claimed" : "worked on") \(task)."
        + (holdsTask ? "" : " Change its status instead.")
    case .cannotUndo(let field, let author): "Cannot undo: \(author) has changed the \(field) of \(task) since then."
    }
  }
}

extension EndedClaim.Cause {
  fileprivate func message(about task: String, holder: Agent?) -> String {
    let now = holder.map { " It is now held by \($0.fullName)." } ?? ""
    switch self {
    case .approved: return "Your work on \(task) was approved, which ended your claim." + now
    case .finished(let status, let author): return "\(author) has moved \(task) to \(status.rawValue)." + now
    case .finishedByHolder: return "You have finished \(task), which ended your claim." + now
    case .takenBack(let author): return "\(author) has taken \(task) back." + now
    case .givenUp: return "You have given \(task) up." + now
    case .takenOver(let agent):
      return "\(agent.fullName) has claimed \(task) since you did." + (holder == agent ? "" : now)
    case .lostInSync:
      return "Your claim of \(task) did not count, because the task was claimed or taken back on another machine."
        + now
    }
  }
}
