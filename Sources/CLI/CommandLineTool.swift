import SystemKit
import TerminalKit
import TransitAPI
import TransitDomain
import TransitPresentation

/// Runs a command line, and turns whatever goes wrong into words and an exit status.
package enum CommandLineTool {
  /// An exit status for a command that has already said all there is to say.
  struct Exit: Error {
    let status: Int
  }

  /// The exit status when the store, the remote or the machine has failed. A refusal has 1, and bad usage 2.
  static let failureStatus: Int = 3

  /// - Parameter words: The arguments, or nil if they are not UTF-8.
  package static func run(_ words: [String]?, frontEnds: FrontEnds) -> Int {
    Signals.reportFailuresAsErrors()
    let console = Console()
    var wantsJSON = false
    var isIntent = CommandLine.arguments.dropFirst().contains("intent")
    do {
      guard let words else { throw TransitError.badArgument(.argumentNotUTF8) }
      let reading = try CommandLineReading(words)
      wantsJSON = reading.has(Global.json)
      isIntent = reading.command.isIntent
      if reading.has(Global.help) {
        try console.print(Help.lines(for: reading, console: console))
      } else {
        try reading.validate()
        try reading.command.run(Invocation(reading, frontEnds: frontEnds))
      }
      return 0
    } catch let exit as Exit {
      return exit.status
    } catch let error as UsageError {
      console.note("transit: \(error.message)\nUsage: \(error.command.usage)\nSee \(error.command.name) --help.")
      return 2
    } catch let error as TerminalError {
      console.note("transit: The board cannot start: \(error). Commands such as `transit list` work anywhere.")
      return 1
    } catch let error where error.isClosedPipe {
      return 0
    } catch {
      let failure = TransitError(error)
      let printed = wantsJSON || isIntent ? Result { try console.print(failure.json(advising: \.shellAdvice)) } : nil
      if case .success = printed, isIntent { return failure.isRefusal ? 1 : failureStatus }
      console.note("transit: " + failure.shellHint)
      return failure.isRefusal ? 1 : failureStatus
    }
  }
}
