import SystemKit
import TransitDomain
import TransitStore

/// One tmux server. This is the only type that launches tmux.
struct Tmux {
  /// The server's socket, or nil for the one that tmux picks by itself.
  let socket: String?

  /// The program and the options that choose the server.
  var command: [String] { ["tmux"] + (socket.map { ["-S", $0] } ?? []) }

  func run(_ arguments: [String]) throws -> ChildProcess.Result {
    try Self.checkIsInstalled()
    return try ChildProcess(command + arguments).run(timeout: .seconds(10))
  }

  /// Runs a program in a new window, without showing it. Outside tmux, the window goes to the session `transit`.
  /// - Parameter environment: What the server gets, if this starts one.
  static func openWindow(named name: String, running program: [String], environment: [String: String]) throws {
    try checkIsInstalled()
    // Given several words, tmux uses no shell. It still takes a final semicolon for the end of a command.
    let words = (["-d", "-n", name, "--"] + program).map { $0.hasSuffix(";") ? $0.dropLast() + "\\;" : $0 }
    let inSession = ["new-window", "-t", "=transit:"] + words
    let staysOpen = [";", "set-option", "-t", "=transit:", "destroy-unattached", "off"]
    let newSession = ["new-session", "-s", "transit", "-x", "120", "-y", "40"] + words + staysOpen
    // The session ends with its last window, and another process may make it, so each way is tried twice.
    let attempts =
      Environment["TMUX"] == nil ? [inSession, newSession, inSession, newSession] : [["new-window"] + words]
    var reason = ""
    for attempt in attempts {
      let result = try ChildProcess(["tmux"] + attempt, environment: environment).run(timeout: .seconds(10))
      if result.status == 0 { return }
      reason = result.errors.trimmed
    }
    throw TransitError.cannotStart(.tmuxFailed(reason))
  }

  /// Goes to a pane.
  /// - Returns: Nil if this process runs in the same server, which has switched to the pane. Otherwise it is the command that
  ///   shows the pane, which needs the terminal until the user detaches.
  static func show(_ pane: LocalAgent.Pane) throws -> [String]? {
    let tmux = Tmux(socket: pane.socket)
    _ = try tmux.run(["select-window", "-t", pane.id, ";", "select-pane", "-t", pane.id])
    guard LocalAgent.Pane.current?.server == pane.server else {
      return ["env", "-u", "TMUX"] + tmux.command + ["attach-session", "-t", pane.id]
    }
    // This fails only if no terminal shows the server. The pane is selected for the next one that does.
    _ = try tmux.run(["switch-client", "-t", pane.id])
    return nil
  }

  static func checkIsInstalled() throws(TransitError) {
    if Environment.program(named: "tmux") == nil { throw .cannotReach(.noTmux) }
  }

  /// Returns the last lines of text in a pane.
  static func lastLines(of pane: LocalAgent.Pane) throws -> String? {
    let text = try Tmux(socket: pane.socket).run(["capture-pane", "-p", "-J", "-S", "-20", "-t", pane.id]).text
    return text.lines.map(\.trimmed).filter { !$0.isEmpty }.suffix(15).joined(separator: "\n").unlessBlank
  }

  /// Whether the server still has the pane.
  static func has(_ pane: LocalAgent.Pane) throws -> Bool {
    let listed = try Tmux(socket: pane.socket).run(["list-panes", "-a", "-F", "#{pid} #{pane_id}"])
    return listed.text.lines.contains("\(pane.server) \(pane.id)")
  }
}

extension LocalAgent.Pane {
  /// The pane that this process runs in, or nil outside tmux or if that cannot be known.
  static var current: LocalAgent.Pane? {
    // The variable reads `SOCKET,SERVER,SESSION`, and the socket's path may hold commas too.
    let parts = Environment["TMUX"]?.split(separator: ",", omittingEmptySubsequences: false) ?? []
    guard parts.count >= 3, let id = Environment["TMUX_PANE"], RunningProcess.hasOwnEnvironment else { return nil }
    return LocalAgent.Pane(
      socket: parts.dropLast(2).joined(separator: ","), server: String(parts[parts.count - 2]), id: id)
  }

}

extension AgentFiles {
  /// Closes each window that Transit has opened for a task on this machine.
  func closeWindows(of task: UUID) throws {
    for agent in try all() where agent.task == task { try closeWindow(of: agent) }
  }

  /// Closes an agent's window, and waits for its process to end. Returns false if it had none.
  @discardableResult
  func closeWindow(of agent: LocalAgent) throws -> Bool {
    guard let run = agent.run, run.phase != .opening, !run.isOver, let pane = agent.pane, try Tmux.has(pane) else {
      return false
    }
    _ = try Tmux(socket: pane.socket).run(["kill-pane", "-t", pane.id])
    let limit = Deadline(after: .seconds(5))
    while !run.isOver, !limit.hasPassed { Deadline(after: .milliseconds(5)).sleep() }
    return true
  }
}
