// What Transit tells an agent through its client's hooks.
extension AgentNotice {
  package static let noNeedToWait: String =
    "You do not need to call wait_for_reply. End your turn, and Transit will wake you with the user's reply."

  package static let denied: String = "The user denied this in Transit. Do not try it again without asking."

  /// For an agent whose conversation has been started again, or shortened.
  package static func reminder(of tasks: [(task: TaskSummary, handle: String)]) -> String {
    tasks.map {
      "You hold the Transit task \($0.task.typedID), which is \($0.task.status.rawValue). Its claim is \($0.handle)."
    }
    .joined(separator: "\n")
  }

  package static func wakeUp(with reply: UserReply, on task: TaskSummary, handle: String) -> String {
    let pastTense =
      switch reply.event {
      case .approved: "approved"
      case .sentBack: "sent back"
      case .answered: "answered your question on"
      case .moved: "moved"
      case .commented, .timeout: "commented on"
      }
    let next =
      task.work.claim == nil
      ? "Your work on it is over." : "The task is still yours. Pass the claim \(handle), and go on."
    let sender = reply.isFromTransit ? "Transit" : "The user"
    let news = "\(sender) has \(pastTense) the Transit task \(task.typedID), which is now \(reply.status.rawValue)."
    return ([news] + [reply.text].compactMap { $0 } + reply.notices + [next]).joined(separator: "\n\n")
  }
}
