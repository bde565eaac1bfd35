import TestSupport
import TransitApplication
import TransitDomain

let me: Actor = .user("me")
let agent: Actor = .agent(Caller(Agent("builder")))
let noon: Timestamp = Timestamp(milliseconds: 1_770_552_000_000)

extension Timestamp {
  func adding(hours: Int) -> Timestamp { adding(milliseconds: hours * Timestamp.hour) }
}

/// The refusal that `body` ends in, or nil if it succeeds.
func refusal<Value>(_ body: () throws -> Value) -> TransitError? {
  if case .failure(let error) = Result(catching: body) {
    TransitError(error)
  } else {
    nil
  }
}
