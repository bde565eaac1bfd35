import JSONKit

/// One step in the agent loop. Unlike the values of other fields, these build on each other.
package indirect enum WorkEvent: Equatable, Sendable {
  case queue, unqueue
  /// The user takes the task back, or its agent gives it up.
  case release
  /// `after` is the latest claim that the agent knew of, so two claims after the same one are rivals.
  /// A claim `resumes` when the agent goes on with work that it had before.
  case claim(Agent, after: UUID?, resumes: Bool)
  /// `heard` names the changes that the agent has now been told about.
  case progress(Agent, activity: String?, heard: [UUID])
  case ask(Agent, question: String, choices: [String])
  /// The text of an answer, and the note of a verdict, is the change's comment.
  case answer
  case approve(reserves: Bool)
  case sendBack(reserves: Bool)
  /// The changes named have lost to others that they crossed with in sync. They, and this one, set no field.
  case yield(voiding: [UUID])
  /// An undo, which puts the whole state back.
  case restore(Work)

  /// The agent whose step it is.
  package var agent: Agent? {
    switch self {
    case .claim(let agent, _, _), .progress(let agent, _, _), .ask(let agent, _, _): agent
    case .queue, .unqueue, .release, .answer, .approve, .sendBack, .yield, .restore: nil
    }
  }

  /// What the user did, as in "Approved T-42".
  package var deed: String? {
    switch self {
    case .queue: "Queued"
    case .unqueue: "Unqueued"
    case .release: "Released"
    case .answer: "Answered"
    case .approve: "Approved"
    case .sendBack: "Sent back"
    case .claim, .progress, .ask, .yield, .restore: nil
    }
  }

  /// Whether it is the user's answer or verdict.
  package var isReply: Bool { self == .answer || isVerdict }

  package var isVerdict: Bool {
    switch self {
    case .approve, .sendBack: true
    default: false
    }
  }

  package var isClaim: Bool {
    guard case .claim = self else { return false }
    return true
  }

  var json: JSON {
    let members: JSONObject =
      switch self {
      case .queue: ["event": "queue"]
      case .unqueue: ["event": "unqueue"]
      case .release: ["event": "release"]
      case .claim(let agent, let after, let resumes):
        ["event": "claim", "agent": agent.json, "after": JSON(after?.text), "resumes": .bool(resumes)]
      case .progress(let agent, let activity, let heard):
        ["event": "progress", "agent": agent.json, "activity": JSON(activity), "heard": JSON(heard)]
      case .ask(let agent, let question, let choices):
        [
          "event": "ask", "agent": agent.json, "question": .string(question),
          "choices": .array(choices.map(JSON.string)),
        ]
      case .answer: ["event": "answer"]
      case .approve(let reserves): ["event": "approve", "reserves": .bool(reserves)]
      case .sendBack(let reserves): ["event": "send-back", "reserves": .bool(reserves)]
      case .yield(let voided): ["event": "yield", "voids": JSON(voided)]
      case .restore(let work): ["event": "restore", "to": work.json]
      }
    return .sparse(members)
  }

  /// Parses an event. Returns nil for a kind of event that only a later version knows.
  init?(json: JSON) {
    switch (json["event"].string, Agent(json: json["agent"])) {
    case ("queue", _): self = .queue
    case ("unqueue", _): self = .unqueue
    case ("release", _): self = .release
    case ("claim", let agent?): self = .claim(agent, after: json["after"].uuid, resumes: json["resumes"] == true)
    case ("progress", let agent?):
      self = .progress(agent, activity: json["activity"].string, heard: json["heard"].uuids)
    case ("ask", let agent?):
      self = .ask(
        agent, question: json["question"].string ?? "", choices: json["choices"].array?.compactMap(\.string) ?? [])
    case ("answer", _): self = .answer
    case ("approve", _): self = .approve(reserves: json["reserves"] == true)
    case ("send-back", _): self = .sendBack(reserves: json["reserves"] == true)
    case ("yield", _): self = .yield(voiding: json["voids"].uuids)
    case ("restore", _): self = .restore(Work(json: json["to"]))
    default: return nil
    }
  }
}
