import JSONKit
import SystemKit
import TerminalKit
import TransitApplication
import TransitDomain

/// A command being run: its values, typed, and the services that it works on.
struct Invocation {
  let reading: CommandLineReading
  let frontEnds: FrontEnds
  let workspace: Workspace
  let console: Console = Console()

  init(_ reading: CommandLineReading, frontEnds: FrontEnds) throws {
    self.reading = reading
    self.frontEnds = frontEnds
    let home = try reading[Global.home]
    guard home != "" else { throw reading.error("--home needs a folder.") }
    workspace = Workspace(home: home).waiting { wait in
      if wait.hasJustPassed(.milliseconds(500)) {
        Console().note("transit: Waiting for \(wait.holder), which holds \(wait.path).")
      }
      return wait.length <= Workspace.lockWaitLimit
    }
  }

  subscript<Value>(parameter: Parameter<Value>) -> Value {
    get throws { try reading[parameter] }
  }

  var when: When { workspace.when }
  var wantsJSON: Bool { reading.has(Global.json) }

  /// Whether a person reads the output, and so may be told why there is none.
  var isForPerson: Bool { !wantsJSON && console.width != nil }

  /// Whether a person is there to answer a question.
  var canAsk: Bool { isForPerson && File.standardInput.isTerminal }

  func actor(_ role: Signature.Role = .asSigned) throws -> Actor {
    let takesClaim = reading.declares(Common.claim.form)
    var signature = try Signature(name: self[Common.author], handle: takesClaim ? self[Common.claim] : nil)
    if takesClaim { signature.folder = "." }
    return try workspace.actor(signature, role)
  }

  /// Prints the JSON if it was asked for, and otherwise the lines.
  func answer(_ json: @autoclosure () -> JSON, _ lines: @autoclosure () -> [Line]) throws {
    if wantsJSON {
      try console.print(json())
    } else {
      try console.print(lines())
    }
  }

  /// Answers after a write.
  func confirm(_ json: @autoclosure () -> JSON, _ sentences: [String]) {
    afterSaving { try answer(json(), sentences.map { Line($0) }) }
  }

  func confirm(_ json: @autoclosure () -> JSON, _ sentence: String) { confirm(json(), [sentence]) }

  /// Once a write is saved, the command has succeeded. A failing exit status would invite a second try.
  func afterSaving(_ print: () throws -> Void) {
    do { try print() } catch {
      guard !error.isClosedPipe else { return }
      console.note("transit: The change was saved, but the result could not be printed: \(error).")
    }
  }
}

/// Parameters that many commands take.
enum Common {
  static let author: Parameter<String?> = .option(
    "author", .text("NAME"), help: "act as the agent with this name, instead of as yourself")
  static let claim: Parameter<String?> = .option(
    "claim", .text("HANDLE"),
    help: "act as the agent that got this handle from `transit claim`; by default, $TRANSIT_CLAIM")

  static let job: Parameter<AgentJob?> = Parameter.flag("plan", help: "ask for a spec, and no code").map {
    $0 ? .plan : nil
  }

  /// The options that say who makes a change to a task.
  static var signature: [ParameterForm] { [author.form, claim.form] }
}
