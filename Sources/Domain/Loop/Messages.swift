/// What the user, and other agents, have done to a task that its agent has not been told.
///
/// A message stays unheard until one of the agent's own changes lists it as heard. Its place in the merge order does
/// not matter, so a comment that crossed with the claim on another machine still arrives.
package struct Messages: Sendable {
  enum Kind {
    case comment
    /// The answer or verdict for the agent's latest question or handoff.
    case reply
    case move
    /// The user undid something that the agent had been told.
    case undo
    /// Worth knowing, and no reason to end a wait.
    case notice
  }

  struct Message {
    let kind: Kind
    /// The words of the user, or of Transit.
    var text: String?
    var writer: Author.Role = .user
    /// What happened, in a sentence.
    var sentence: String?
  }

  /// The changes to record as heard once the agent has been given these messages.
  package let ids: [UUID]
  private let messages: [Message]
  /// The changes since the latest question or handoff that still count, which a wait tells of again and again.
  private let sinceRequest: [Change]
  private let task: TaskSummary

  /// - Parameter claim: The listener's own claim. Without one, it is told what the latest holder would be.
  package init(in conversation: Conversation, for claim: Claim?, after cursor: ReplyCursor? = nil) {
    let reader = MessageReader(conversation, claim: claim)
    let unheard = reader.unheard(after: cursor)
    task = conversation.task
    ids = unheard.map(\.id)
    messages = unheard.compactMap(reader.message)
    let repeatsAll = cursor == nil || task.status.isTerminal
    sinceRequest = reader.sinceRequest.filter { [ids] in repeatsAll || ids.contains($0.id) }
  }

  /// For a progress report: what the user has written, and each move of the task by someone else.
  package var replies: [String] {
    messages.flatMap { [$0.kind == .move || $0.kind == .undo ? $0.sentence : nil, $0.text] }.compactMap { $0 }
  }

  /// For a progress report: all else that has happened.
  package var notices: [String] { messages.filter { $0.kind == .notice || $0.kind == .reply }.compactMap(\.sentence) }

  /// Both of those, for an agent that reads a command's output.
  package var lines: [String] {
    messages.flatMap { message in
      [
        message.sentence,
        message.text.map { (message.writer == .user ? "The person wrote: " : "Transit wrote: ") + $0 },
      ]
    }.compactMap { $0 }
  }

  /// For a wait. Its event is `timeout` while the user has done nothing since the agent's question or handoff.
  package var reply: UserReply {
    var events = messages.compactMap { message -> UserReply.Event? in
      if message.kind == .undo { return .moved }
      return message.text == nil ? nil : .commented
    }
    // While a question or a handoff is open, it has had no reply, or one that was undone.
    let isOpen = task.work.question != nil || task.status.isHandoff
    if !isOpen { events += sinceRequest.compactMap(UserReply.Event.init) }
    let event = UserReply.Event.allCases.last(where: events.contains) ?? .timeout
    let repeated = event == .commented || isOpen ? [] : sinceRequest.filter { $0.directsAgent && !ids.contains($0.id) }
    let fresh = messages.compactMap { $0.kind == .undo ? $0.sentence : $0.text }
    return UserReply(
      event: event, status: task.status,
      text: (repeated.compactMap(\.comment) + fresh).joined(separator: "\n\n").unlessBlank,
      notices: messages.filter { $0.kind == .notice || $0.kind == .move }.compactMap(\.sentence),
      isFromTransit: event == .sentBack
        && sinceRequest.last { $0.workEvent?.isVerdict == true }?.author.role == .transit)
  }
}

/// What a wait tells an agent.
package struct UserReply: Equatable, Sendable {
  /// If several apply, the last in this list is the one to tell.
  package enum Event: String, CaseIterable, Sendable {
    case timeout, commented, moved, answered
    case sentBack = "sent-back"
    case approved

    init?(_ change: Change) {
      switch change.workEvent {
      case .approve: self = .approved
      case .sendBack: self = .sentBack
      case .answer: self = .answered
      case .release, .queue, .queueToPlan: self = .moved
      case nil where change.isPlainMove: self = .moved
      default: return nil
      }
    }
  }

  package let event: Event
  package let status: Status
  /// What the user has written, oldest first.
  package let text: String?
  /// What else has happened to the task, such as an edit of its description.
  package var notices: [String]
  /// Whether Transit has sent the work back by itself.
  package let isFromTransit: Bool
}
