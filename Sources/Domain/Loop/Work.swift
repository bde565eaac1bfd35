/// Where a task stands in the agent loop.
///
/// `stage` says who has the task, and is always exactly one thing. `question` and `handoff` are what the user is being
/// asked to reply to. Nothing sets these directly: `apply` derives them from the task's changes, following the table in
/// `specs/architecture.md`.
package struct Work: Equatable, Sendable {
  package indirect enum Stage: Equatable, Sendable {
    /// No agent has the task, and none is asked to take it.
    case idle
    case queued(QueueEntry)
    case held(Claim)
    /// Someone moved the task out of a handoff without a verdict. No agent is shown, but this one may carry on.
    case returned(Claim)
    /// The agent gave the task up, and the user has not decided what comes next.
    case givenUp(GivenUp)
  }

  package struct QueueEntry: Equatable, Sendable {
    /// The change that queued the task.
    package let id: UUID
    package let since: Timestamp
    /// After a verdict, the claim of the agent that handed the work over. That agent may resume it.
    package var previous: Claim?
    /// Whether other agents must wait a while, to give that agent the first chance.
    var isReserved: Bool = false
    /// Whether a spec is to be written or revised, so that a claim leaves the status as it is.
    package var isForPlan: Bool = false
    /// Whether an agent queued the task, and not the user.
    package var isByAgent: Bool = false
  }

  package struct GivenUp: Equatable, Sendable {
    package let agentName: String
    package let reason: String?
    package let date: Timestamp
    /// The output of the command that kept the agent from starting. Only the machine that ran it has this.
    package var output: String?

    /// The reason, followed by the output.
    package var explanation: String? { [reason, output].compactMap { $0 }.joined(separator: "\n\n").unlessBlank }
  }

  package struct Question: Equatable, Sendable {
    /// The change that asked it.
    package let id: UUID
    package let text: String
    package let choices: [String]
    package let asked: Timestamp

    /// The answer that some text stands for. Text that equals a choice is that choice. Failing that, a number picks the
    /// choice at that position. Anything else is an answer in the user's own words.
    package func answer(for typed: String) -> String {
      if let choice = choices.first(where: { $0 == typed.trimmed }) { return choice }
      guard let position = Int(typed.trimmed), position >= 1, position <= choices.count else { return typed }
      return choices[position - 1]
    }
  }

  package struct Handoff: Equatable, Sendable {
    /// The change that handed the work over.
    package let id: UUID
    package let since: Timestamp
  }

  /// The milliseconds without a write after which an agent counts as quiet.
  package static let quietAfter: Int = 30 * 60_000
  /// The milliseconds for which a task is reserved after a verdict.
  package static let reservation: Int = 2 * 60_000

  package internal(set) var stage: Stage = .idle
  @Seldom package internal(set) var question: Question?
  /// Set exactly while the task has a handoff status.
  package internal(set) var handoff: Handoff?
  /// What sync has overruled and the user has not yet seen, oldest first.
  package internal(set) var overruled: [Overruling] = []
  @Seldom var storedCode: CodeRecord?
  /// The date of the latest question or handoff, until the user replies to one.
  var lastUnansweredRequest: Timestamp?
  /// The store works this out on reading, and never saves it.
  package var chore: Chore?
  /// The same holds for this.
  @Seldom package var news: PullRequestNews?

  package init() {}

  package var code: CodeRecord {
    get { storedCode ?? CodeRecord() }
    set { storedCode = newValue == CodeRecord() ? nil : newValue }
  }

  package var isEmpty: Bool {
    stage == .idle && question == nil && handoff == nil && overruled.isEmpty && code.mergeState != .unmerged
      && (storedCode?.pullRequest == nil || storedCode?.merge != nil)
  }

  package var queue: QueueEntry? { if case .queued(let entry) = stage { entry } else { nil } }
  /// Whether an agent has queued the task, and the user has not confirmed that.
  package var isProposed: Bool { queue?.isByAgent == true }
  package var isQueuedByUser: Bool { queue?.isByAgent == false }
  package var givenUp: GivenUp? { if case .givenUp(let givenUp) = stage { givenUp } else { nil } }
  /// The claim of the agent that holds the task now.
  package var claim: Claim? { if case .held(let claim) = stage { claim } else { nil } }
  var returnedClaim: Claim? { if case .returned(let claim) = stage { claim } else { nil } }

  /// The claim that has not ended: the holder's, or that of the agent which may resume.
  package var liveClaim: Claim? {
    switch stage {
    case .held(let claim), .returned(let claim): claim
    case .queued(let entry): entry.previous
    case .idle, .givenUp: nil
    }
  }

  /// The agent that alone may take the task now, and until when.
  package func reservation(at now: Timestamp) -> (claim: Claim, until: Timestamp)? {
    guard let queue, queue.isReserved, let claim = queue.previous, !claim.agent.hasEnded,
      abs(now - queue.since) < Self.reservation
    else { return nil }
    return (claim, queue.since.adding(milliseconds: Self.reservation))
  }

  /// Whether the task is queued, and no earlier agent is waiting to take it up again.
  package var needsNewAgent: Bool { queue?.isReserved == false }

  /// The part that an undo puts back.
  package var restorable: Work {
    var work = self
    work.overruled = []
    work.code = CodeRecord()
    work.lastUnansweredRequest = nil
    work.chore = nil
    work.news = nil
    work.updateGivenUp { $0.output = nil }
    work.updateLiveClaim { claim in
      claim.agent.hasEnded = false
      claim.knownUntil = nil
      claim.request = nil
      claim.pause?.lastLines = nil
    }
    return work
  }

  package mutating func updateGivenUp(_ change: (inout GivenUp) -> Void) {
    guard var givenUp else { return }
    change(&givenUp)
    stage = .givenUp(givenUp)
  }

  /// Changes the live claim, if there is one. The store uses this to add what only this machine knows of the agent.
  package mutating func updateLiveClaim(_ change: (inout Claim) -> Void) {
    guard var claim = liveClaim else { return }
    change(&claim)
    switch stage {
    case .held: stage = .held(claim)
    case .returned: stage = .returned(claim)
    case .queued(var entry):
      entry.previous = claim
      stage = .queued(entry)
    case .idle, .givenUp: break
    }
  }
}
