// The form in which the cache and an undo store the work.
extension Work: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    let claim = try stored("claim", \.claim)
    let returned = try stored("returned", \.returnedClaim)
    let givenUp = try stored("givenUp", \.givenUp)
    let queue = try stored("queue", \.queue)
    stage =
      claim.map(Stage.held) ?? returned.map(Stage.returned) ?? givenUp.map(Stage.givenUp) ?? queue.map(Stage.queued)
      ?? .idle
    question = try stored("question", \.question)
    handoff = try stored("handoff", \.handoff)
    overruled = try stored("overruled", \.overruled)
    lastUnansweredRequest = try stored("unanswered", \.lastUnansweredRequest)
    storedCode = try stored("code", \.storedCode)
  }
}

extension Work.QueueEntry: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    id = try stored("id", \.id)
    since = try stored("since", \.since)
    previous = try stored("previous", \.previous)
    isReserved = try stored("reserved", \.isReserved)
    isForPlan = try stored("revision", \.isForPlan)
    isByAgent = try stored("byAgent", \.isByAgent)
  }
}

extension Work.GivenUp: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    agentName = try stored("by", \.agentName)
    reason = try stored("reason", \.reason)
    date = try stored("at", \.date)
  }
}

extension Work.Question: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    id = try stored("id", \.id)
    text = try stored("text", \.text)
    choices = try stored("choices", \.choices)
    asked = try stored("asked", \.asked)
  }
}

extension Work.Handoff: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    id = try stored("id", \.id)
    since = try stored("since", \.since)
  }
}

extension Claim: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    id = try stored("id", \.id)
    handle = try stored("handle", \.handle)
    agent = try stored("agent", \.agent)
    since = try stored("since", \.since)
    lastSeen = try stored("seen") { Optional($0.lastSeen) } ?? since
    activity = try stored("activity", \.activity)
    queueEntry = try stored("queued", \.queueEntry)
    isByHandoff = try stored("byHandoff", \.isByHandoff)
    hasPassedHandle = try stored("passed", \.hasPassedHandle)
    pause = try stored("pause", \.pause)
  }
}

extension Overruling: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    id = try stored("id", \.id)
    kind = try stored("kind", \.kind)
    author = try stored("by", \.author)
    date = try stored("at", \.date)
  }
}
