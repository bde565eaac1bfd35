/// One step in the agent loop. Unlike the values of other fields, these build on each other.
package indirect enum WorkEvent: Equatable, Sendable {
  /// What an agent knew and was told as it claimed a task.
  package struct Claiming: Equatable, Sendable {
    package let agent: Agent
    /// The latest claim that the agent knew of. Two claims with the same one are rivals.
    package let previous: UUID?
    /// The queue entry that the claim takes.
    package let queueEntry: UUID?
    /// Whether the agent goes on with work that it had before.
    package var resumes: Bool = false
    /// Whether it claimed by moving the task. It was then not given the task's notes.
    package var isByMove: Bool = false
    /// Whether it knew that the task was finished.
    package var reopens: Bool = false
    package var heard: [UUID] = []

    package init(by agent: Agent, previous: UUID?, queueEntry: UUID?) {
      self.agent = agent
      self.previous = previous
      self.queueEntry = queueEntry
    }
  }

  case queue, unqueue
  /// The task is queued for an agent to write its spec.
  case queueToPlan
  /// The user takes the task back, or its agent gives it up.
  case release
  case claim(Claiming)
  /// `heard` names the changes that the agent has now been told about.
  case progress(Agent, activity: String?, heard: [UUID])
  case pause(Agent, Pause)
  case ask(Agent, question: String, choices: [String])
  /// The holder hands over work that is in a handoff status already. Any other handoff is a move.
  case handOver
  /// A reply names the question or handoff that the user saw. Its text is the change's comment.
  case answer(to: UUID?)
  case approve(UUID?, reserves: Bool)
  case sendBack(UUID?, reserves: Bool)
  /// The changes named have lost to others that they crossed with in sync. They, and this one, set no field.
  case void([UUID])
  /// An undo, which puts the whole state back.
  case restore(Work)

  /// The agent whose step it is.
  package var agent: Agent? {
    switch self {
    case .claim(let claiming): claiming.agent
    case .progress(let agent, _, _), .pause(let agent, _), .ask(let agent, _, _): agent
    case .queue, .queueToPlan, .unqueue, .release, .handOver, .answer, .approve, .sendBack, .void, .restore: nil
    }
  }

  /// What the user did, as in "Approved T-42".
  package var pastTense: String? {
    switch self {
    case .queue: "Queued"
    case .queueToPlan: "Asked for a plan of"
    case .unqueue: "Unqueued"
    case .release: "Released"
    case .answer: "Answered"
    case .approve: "Approved"
    case .sendBack: "Sent back"
    case .claim, .progress, .pause, .ask, .handOver, .void, .restore: nil
    }
  }

  package var isReply: Bool { isAnswer || isVerdict }
  package var isAnswer: Bool { if case .answer = self { true } else { false } }
  package var isClaim: Bool { claiming != nil }
  package var claiming: Claiming? { if case .claim(let claiming) = self { claiming } else { nil } }

  package var isVerdict: Bool {
    switch self {
    case .approve, .sendBack: true
    default: false
    }
  }

  /// Whether it only says how the agent is doing.
  var isReport: Bool {
    switch self {
    case .progress, .pause: true
    default: false
    }
  }
}
