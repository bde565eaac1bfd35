import SystemKit
import TerminalKit
import TransitDomain

/// A shell script that is ready to run. Untrusted text is passed only in its variables and arguments, never in the script.
struct Launch: Equatable, Sendable {
  let name: String
  let script: String
  let variables: [String: String]
  var arguments: [String] = []
  var folder: String?
  var needsTerminal: Bool = false

  static func browser(on link: Hyperlink) -> Launch {
    Launch(
      name: "Open " + link.address, script: #"exec ${BROWSER:-xdg-open} "$TRANSIT_LINK""#,
      variables: ["TRANSIT_LINK": link.address])
  }

  /// Runs a program on the terminal, with each argument as it is.
  static func program(_ arguments: [String], named name: String) -> Launch {
    Launch(name: name, script: #"exec "$@""#, variables: [:], arguments: arguments, needsTerminal: true)
  }

  func runInBackground() throws -> [Directive] {
    let (status, output) = try process.runUnattended()
    guard status != 0 else { return [.say("Done: \(name)")] }
    return [.inform(title: "That did not work", [failure(status), ""] + output.trimmed.lines.suffix(12))]
  }

  /// Runs the script on the terminal. If it fails, its output stays visible until the user presses Enter.
  ///
  /// Precondition: the board has released the terminal.
  func runInForeground() throws -> [Directive] {
    let status = try process.runInForeground()
    guard status != 0 else { return [] }
    try File.standardOutput.write("\n\(failure(status).printable) Press Enter to go back.")
    _ = try ChildProcess(["sh", "-c", "read line"]).runInForeground()
    return [.fail(.programFailed(name: name, status: status))]
  }

  private var process: ChildProcess {
    ChildProcess(
      ["sh", "-c", script, "sh"] + arguments, environment: Environment.all.merging(variables) { $1 }, in: folder)
  }

  private func failure(_ status: Int) -> String { TransitError.programFailed(name: name, status: status).message }
}
