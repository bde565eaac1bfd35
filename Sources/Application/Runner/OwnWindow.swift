import SystemKit
import TransitClients
import TransitDomain
import TransitStore

/// Runs one of Transit's commands in a new tmux window, with the user's environment in place of the tmux server's.
///
/// The variables may hold secrets, so they travel in a file and never on a command line.
package enum OwnWindow {
  /// The variables that describe the window itself, and so must come from tmux.
  private static let terminalVariables: [String] = [
    "TMUX", "TMUX_PANE", "TERM", "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "COLORTERM", "LINES", "COLUMNS",
  ]

  /// - Parameter file: Where to keep the environment.
  static func open(named name: String, running arguments: [String], in places: Places, file: String) throws {
    var variables = UserEnvironment(in: places).variables
    for name in KnownClient.clients.flatMap(\.conversationVariables) { variables[name] = nil }
    let ofServer = variables
    variables["TRANSIT_HOME"] = places.home
    try UserEnvironment.save(variables, at: file)
    // The user's environment may be older than this process's, which knows the server to use.
    let server = Environment.all.filter { ["TMUX", "TMUX_TMPDIR"].contains($0.key) }
    let program = [Environment.programPath, "enter-window", "--", file] + arguments
    try Tmux.openWindow(
      named: name, running: program, environment: ofServer.filter { $0.key != "TMUX" }.merging(server) { $1 })
  }

  /// Turns the first process of the window into the command.
  package static func enter(running arguments: [String], withEnvironmentIn file: String) throws -> Never {
    var variables = try UserEnvironment.variables(savedAt: file)
    for name in terminalVariables { variables[name] = Environment[name] }
    try ChildProcess([Environment.programPath] + arguments, environment: variables)
      .replaceThisProcess()
  }
}
