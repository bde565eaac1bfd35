import JSONKit

/// Where a task stands with agents: whether it is queued, who holds it, and what they have asked.
package struct Work: Equatable, Sendable {
  package struct QueueEntry: Equatable, Sendable {
    package let since: Timestamp
    /// The agent that handed it over, which has the first right to it for a while.
    package var reservedFor: Agent?
    /// Whether it is a spec that was sent back, and so stays in Spec.
    package var isRevision: Bool = false
  }

  package struct Claim: Equatable, Sendable {
    /// The change that made it.
    package let id: UUID
    package var agent: Agent
    package let since: Timestamp
    /// When the agent last wrote, or was given something to go on with.
    package var lastSeen: Timestamp
    package var activity: String?
  }

  package struct Question: Equatable, Sendable {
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

  /// Milliseconds without a write after which an agent counts as quiet.
  package static let quietAfter: Int = 30 * 60_000
  /// Milliseconds for which a task is reserved.
  package static let reservation: Int = 2 * 60_000

  package internal(set) var queue: QueueEntry?
  package internal(set) var claim: Claim?
  package internal(set) var question: Question?

  package init() {}

  package var isEmpty: Bool { self == Work() }

  /// Notes which of its agents' processes have ended.
  package mutating func noteEnded(_ hasEnded: (_ session: String) -> Bool) {
    guard !isEmpty else { return }
    if let session = claim?.agent.session { claim?.agent.hasEnded = hasEnded(session) }
    if let session = queue?.reservedFor?.session { queue?.reservedFor?.hasEnded = hasEnded(session) }
  }

  /// The agent that alone may take the task now, and until when.
  package func reservation(at now: Timestamp) -> (agent: Agent, until: Timestamp)? {
    guard let queue, let agent = queue.reservedFor, !agent.hasEnded, abs(now - queue.since) < Self.reservation else {
      return nil
    }
    return (agent, queue.since.adding(milliseconds: Self.reservation))
  }
}

extension Work {
  /// A part that cannot be read counts as absent.
  package init(json: JSON) {
    guard !json.isNull else { return }
    let entry = json["queue"]
    queue = entry["since"].timestamp.map {
      QueueEntry(since: $0, reservedFor: Agent(json: entry["for"]), isRevision: entry["revision"] == true)
    }
    let held = json["claim"]
    if let id = held["id"].uuid, let agent = Agent(json: held["agent"]), let since = held["since"].timestamp {
      claim = Claim(
        id: id, agent: agent, since: since, lastSeen: held["seen"].timestamp ?? since, activity: held["activity"].string
      )
    }
    let asked = json["question"]
    if let text = asked["text"].string, let date = asked["asked"].timestamp {
      question = Question(text: text, choices: asked["choices"].array?.compactMap(\.string) ?? [], asked: date)
    }
  }

  package var json: JSON {
    guard !isEmpty else { return .null }
    var object = JSONObject()
    object["queue"] = queue.map {
      .sparse([
        "since": .string($0.since.preciseText), "for": $0.reservedFor?.json ?? .null, "revision": .bool($0.isRevision),
      ])
    }
    object["claim"] = claim.map {
      .sparse([
        "id": JSON($0.id), "agent": $0.agent.json, "since": .string($0.since.preciseText),
        "seen": .string($0.lastSeen.preciseText), "activity": JSON($0.activity),
      ])
    }
    object["question"] = question.map {
      .sparse([
        "text": .string($0.text), "choices": .array($0.choices.map(JSON.string)),
        "asked": .string($0.asked.preciseText),
      ])
    }
    return .object(object)
  }
}
