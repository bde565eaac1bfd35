import JSONKit

/// One step of the work between the person and agents. Unlike a field's values, these build on each other.
package enum WorkEvent: Equatable, Sendable {
  case queue, unqueue, release
  /// `after` is the latest claim that the agent knew of. Two claims after the same one are rivals.
  /// A claim `resumes` when the agent goes on with what it had handed over or asked about.
  case claim(Agent, after: UUID?, resumes: Bool)
  /// `heard` names the changes whose comments the agent has now been told.
  case progress(Agent, activity: String?, heard: [UUID])
  case ask(Agent, question: String, choices: [String])
  case answer
  /// The note of a verdict is the change's comment, and its status the change's own.
  case approve(reserves: Bool)
  case sendBack(reserves: Bool)
  /// A claim lost to one that was published first. The changes named, and this one, set no field.
  case yield(voiding: [UUID])
  /// An undo.
  case restore(Work)

  /// The agent whose step it is.
  package var agent: Agent? {
    switch self {
    case .claim(let agent, _, _), .progress(let agent, _, _), .ask(let agent, _, _): agent
    case .queue, .unqueue, .release, .answer, .approve, .sendBack, .yield, .restore: nil
    }
  }

  /// What the person did, to stand before the task's ID.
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

  /// Whether it is the person's answer or verdict.
  package var isReply: Bool {
    switch self {
    case .answer, .approve, .sendBack: true
    case .queue, .unqueue, .release, .claim, .progress, .ask, .yield, .restore: false
    }
  }

  package var isClaim: Bool {
    guard case .claim = self else { return false }
    return true
  }

  var json: JSON {
    func ids(_ list: [UUID]) -> JSON { .array(list.map(JSON.init)) }
    let members: JSONObject =
      switch self {
      case .queue: ["event": "queue"]
      case .unqueue: ["event": "unqueue"]
      case .release: ["event": "release"]
      case .claim(let agent, let after, let resumes):
        ["event": "claim", "agent": agent.json, "after": JSON(after?.text), "resumes": .bool(resumes)]
      case .progress(let agent, let activity, let heard):
        ["event": "progress", "agent": agent.json, "activity": JSON(activity), "heard": ids(heard)]
      case .ask(let agent, let question, let choices):
        [
          "event": "ask", "agent": agent.json, "question": .string(question),
          "choices": .array(choices.map(JSON.string)),
        ]
      case .answer: ["event": "answer"]
      case .approve(let reserves): ["event": "approve", "reserves": .bool(reserves)]
      case .sendBack(let reserves): ["event": "send-back", "reserves": .bool(reserves)]
      case .yield(let voided): ["event": "yield", "voids": ids(voided)]
      case .restore(let work): ["event": "restore", "to": work.json]
      }
    return .sparse(members)
  }

  /// Nil for a step that only a later version knows.
  init?(json: JSON) {
    func ids(_ key: String) -> [UUID] { json[key].array?.compactMap(\.uuid) ?? [] }
    switch (json["event"].string, Agent(json: json["agent"])) {
    case ("queue", _): self = .queue
    case ("unqueue", _): self = .unqueue
    case ("release", _): self = .release
    case ("claim", let agent?): self = .claim(agent, after: json["after"].uuid, resumes: json["resumes"] == true)
    case ("progress", let agent?): self = .progress(agent, activity: json["activity"].string, heard: ids("heard"))
    case ("ask", let agent?):
      self = .ask(
        agent, question: json["question"].string ?? "", choices: json["choices"].array?.compactMap(\.string) ?? [])
    case ("answer", _): self = .answer
    case ("approve", _): self = .approve(reserves: json["reserves"] == true)
    case ("send-back", _): self = .sendBack(reserves: json["reserves"] == true)
    case ("yield", _): self = .yield(voiding: ids("voids"))
    case ("restore", _): self = .restore(Work(json: json["to"]))
    default: return nil
    }
  }
}

extension Change {
  package var workEvent: WorkEvent? {
    for case .work(let event) in taskFields { return event }
    return nil
  }

  /// The status that it gives its task.
  package var newStatus: Status? {
    for case .standing(let standing) in taskFields { return standing.status }
    return nil
  }
}

extension [Change] {
  /// The ids of those among one task's changes that set no field, since their claim was lost.
  package var voided: Set<UUID> {
    var ids: Set<UUID> = []
    for change in self {
      if case .yield(let named) = change.workEvent { ids.formUnion(named + [change.id]) }
    }
    return ids
  }

  var unvoided: [Change] {
    let voided = voided
    return filter { !voided.contains($0.id) }
  }
}
