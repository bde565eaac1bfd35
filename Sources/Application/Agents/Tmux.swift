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
    guard Environment.program(named: "tmux") != nil else { throw TransitError.cannotReach(.noTmux) }
    return try ChildProcess(command + arguments).run(timeout: .seconds(10))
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
