import JSONKit
import Testing
import TransitDomain

/// A story about one task, T-1, that must end the same way through every front end.
struct Scenario: CustomTestStringConvertible {
  /// Something that the user or an agent does to the task.
  enum Action {
    case claim
    case move(Status, comment: String? = nil)
    case report
    case giveUp(reason: String)
    case ask(String, choices: [String] = [])
    case wait
    case comment(String)
    case rename(String)
    case respond(String, text: String? = nil)
    /// Comments on a line of the diff, as only the board can.
    case commentOnLine(String)
    /// Claims with a handle as Transit gives one to an agent that it starts.
    case start
  }

  enum Result {
    case succeeds
    /// The error is `STATUS_CONFLICT`, its hint holds these words, and nothing is written.
    case refused(String)
    /// The answer has this value for this key.
    case answers(String, JSON)
    /// The text under this key holds these words.
    case mentions(String, [String])
  }

  struct Step {
    /// The agent's name, or nil for the user.
    let agent: String?
    let action: Action
    let result: Result
    /// Whether the agent passes the handle of its latest claim, and no name, from a process of its own.
    var usesHandle: Bool = false
    /// Whether the agent has its handle in its environment, and passes nothing.
    var isStarted: Bool = false

    static func started(_ action: Action, _ result: Result = .succeeds) -> Step {
      Step(agent: "own", action: action, result: result, isStarted: true)
    }

    static func user(_ action: Action, _ result: Result = .succeeds) -> Step {
      Step(agent: nil, action: action, result: result)
    }

    static func handle(of name: String, _ action: Action, _ result: Result = .succeeds) -> Step {
      Step(agent: name, action: action, result: result, usesHandle: true)
    }

    static func agent(_ name: String, _ action: Action, _ result: Result = .succeeds) -> Step {
      Step(agent: name, action: action, result: result)
    }
  }

  /// How the task stands after the last step.
  struct Ending: Equatable {
    var status: Status
    var holder: String?
    var isQueued: Bool = false
    /// The kinds of the inbox's items.
    var inbox: [String] = []
  }

  let name: String
  let steps: [Step]
  let ending: Ending

  init(_ name: String, _ steps: [Step], ending: Ending) {
    self.name = name
    self.steps = steps
    self.ending = ending
  }

  var testDescription: String { name }
}
