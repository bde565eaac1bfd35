import JSONKit

// The form in which the cache and an undo store the work. Transit 1.1 reads the keys `queue`, `claim` and `question`.
extension Work {
  /// A part that cannot be read counts as absent.
  package init(json: JSON) {
    guard !json.isNull else { return }
    stage = Self.stage(in: json)
    let asked = json["question"]
    if let text = asked["text"].string, let date = asked["asked"].timestamp {
      question = Question(id: Self.id(in: asked, or: date), text: text, choices: asked["choices"].strings, asked: date)
    }
    if let id = json["handoff"]["id"].uuid, let since = json["handoff"]["since"].timestamp {
      handoff = Handoff(id: id, since: since)
    }
    overruled = json["overruled"].array?.compactMap(Overruling.init(json:)) ?? []
    lastUnansweredRequest = json["unanswered"].timestamp
    code = CodeRecord(json: json["code"])
  }

  package var json: JSON {
    guard self != Work() else { return .null }
    var object = JSONObject()
    switch stage {
    case .idle: break
    case .queued(let entry): object["queue"] = entry.json
    case .held(let claim): object["claim"] = claim.json
    case .returned(let claim): object["returned"] = claim.json
    case .givenUp(let surrender):
      object["givenUp"] = .sparse([
        "by": .string(surrender.agentName), "reason": JSON(surrender.reason), "at": .string(surrender.date.preciseText),
      ])
    }
    object["question"] = question.map {
      .sparse([
        "id": JSON($0.id), "text": .string($0.text), "choices": JSON($0.choices),
        "asked": .string($0.asked.preciseText),
      ])
    }
    object["handoff"] = handoff.map { ["id": JSON($0.id), "since": .string($0.since.preciseText)] }
    object["overruled"] = .array(overruled.map(\.json))
    object["unanswered"] = JSON(lastUnansweredRequest?.preciseText)
    object["code"] = code.json
    return .sparse(object)
  }

  private static func stage(in json: JSON) -> Stage {
    if let claim = Claim(json: json["claim"]) { return .held(claim) }
    if let claim = Claim(json: json["returned"]) { return .returned(claim) }
    let givenUp = json["givenUp"]
    if let name = givenUp["by"].string, let date = givenUp["at"].timestamp {
      return .givenUp(Surrender(agentName: name, reason: givenUp["reason"].string, date: date))
    }
    let entry = json["queue"]
    guard let since = entry["since"].timestamp else { return .idle }
    let id = id(in: entry, or: since)
    let reserved = Agent(json: entry["for"]).map {
      Claim(id: id, handle: id.shortText, agent: $0, since: since, lastSeen: since)
    }
    return .queued(
      QueueEntry(
        id: id, since: since, previous: Claim(json: entry["previous"]) ?? reserved, isReserved: reserved != nil,
        isRevision: entry["revision"] == true, isByAgent: entry["byAgent"] == true))
  }

  /// An undo by Transit 1.1 stores no ids. One that is made from the date is the same on every machine.
  private static func id(in json: JSON, or date: Timestamp) -> UUID {
    json["id"].uuid ?? UUID(naming: date.preciseText)
  }
}

extension Work.QueueEntry {
  fileprivate var json: JSON {
    .sparse([
      "id": JSON(id), "since": .string(since.preciseText), "for": (isReserved ? previous?.agent.json : nil) ?? .null,
      "previous": previous?.json ?? .null, "revision": .bool(isRevision), "byAgent": .bool(isByAgent),
    ])
  }
}

extension Claim {
  fileprivate init?(json: JSON) {
    guard let id = json["id"].uuid, let agent = Agent(json: json["agent"]), let since = json["since"].timestamp else {
      return nil
    }
    self.init(
      id: id, handle: json["handle"].string ?? id.shortText, agent: agent, since: since,
      lastSeen: json["seen"].timestamp ?? since, activity: json["activity"].string, queueEntry: json["queued"].uuid,
      isByHandoff: json["byHandoff"] == true, hasPassedHandle: json["passed"] == true, pause: Pause(json: json["pause"])
    )
  }

  fileprivate var json: JSON {
    .sparse([
      "id": JSON(id), "handle": .string(handle), "agent": agent.json, "since": .string(since.preciseText),
      "seen": .string(lastSeen.preciseText), "activity": JSON(activity), "queued": JSON(queueEntry?.text),
      "byHandoff": .bool(isByHandoff), "passed": .bool(hasPassedHandle), "pause": pause?.json ?? .null,
    ])
  }
}

extension Overruling {
  fileprivate init?(json: JSON) {
    guard let id = json["id"].uuid, let kind = json["kind"].string.flatMap(Kind.init), let author = json["by"].string,
      let date = json["at"].timestamp
    else { return nil }
    self.init(id: id, kind: kind, author: author, date: date)
  }

  fileprivate var json: JSON {
    ["id": JSON(id), "kind": .string(kind.rawValue), "by": .string(author), "at": .string(date.preciseText)]
  }
}
