import JSONKit

extension WorkEvent.Claiming: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    agent = try stored("agent", \.agent)
    previous = try stored("previous", \.previous)
    queueEntry = try stored("queued", \.queueEntry)
    resumes = try stored("resumes", \.resumes)
    isByMove = try stored("byMove", \.isByMove)
    reopens = try stored("reopens", \.reopens)
    heard = try stored("heard", \.heard)
  }
}

extension WorkEvent {
  var json: JSON {
    let members: JSONObject =
      switch self {
      case .queue: ["event": "queue"]
      case .queueToPlan: ["event": "queue", "job": "plan"]
      case .unqueue: ["event": "unqueue"]
      case .release: ["event": "release"]
      case .claim(let claiming): ["event": "claim"] + (claiming.json.object ?? [:])
      case .progress(let agent, let activity, let heard):
        ["event": "progress", "agent": agent.json, "activity": activity.json, "heard": heard.json]
      case .pause(let agent, let pause): ["event": "pause", "agent": agent.json, "pause": pause.json]
      case .ask(let agent, let question, let choices):
        ["event": "ask", "agent": agent.json, "question": question.json, "choices": choices.json]
      case .handOver: ["event": "hand-over"]
      case .answer(let question): ["event": "answer", "repliesTo": question.json]
      case .approve(let handoff, let reserves):
        ["event": "approve", "repliesTo": handoff.json, "reserves": reserves.json]
      case .sendBack(let handoff, let reserves):
        ["event": "send-back", "repliesTo": handoff.json, "reserves": reserves.json]
      case .void(let voided): ["event": "yield", "voids": voided.json]
      case .restore(let work): ["event": "restore", "to": work.json]
      }
    return .sparse(members)
  }

  /// Parses an event. Returns nil for a kind of event that only a later version knows.
  init?(json: JSON) {
    let request = json["repliesTo"].uuid
    switch (json["event"].string, Agent(json: json["agent"])) {
    case ("queue", _): self = json["job"] == "plan" ? .queueToPlan : .queue
    case ("unqueue", _): self = .unqueue
    case ("release", _): self = .release
    case ("claim", _):
      guard let claiming = Claiming(json: json) else { return nil }
      self = .claim(claiming)
    case ("progress", let agent?):
      self = .progress(agent, activity: json["activity"].string, heard: json["heard"].uuids)
    case ("pause", let agent?):
      guard let pause = Pause(json: json["pause"]) else { return nil }
      self = .pause(agent, pause)
    case ("ask", let agent?):
      self = .ask(agent, question: json["question"].string ?? "", choices: json["choices"].strings)
    case ("hand-over", _): self = .handOver
    case ("answer", _): self = .answer(to: request)
    case ("approve", _): self = .approve(request, reserves: json["reserves"] == true)
    case ("send-back", _): self = .sendBack(request, reserves: json["reserves"] == true)
    case ("yield", _): self = .void(json["voids"].uuids)
    case ("restore", _): self = .restore(Work(json: json["to"]) ?? Work())
    default: return nil
    }
  }
}
