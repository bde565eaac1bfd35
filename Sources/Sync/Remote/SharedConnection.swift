import GitKit
import SystemKit
import TextKit
import TransitDomain
import TransitStore

/// An ssh connection that all sync rounds on this machine share, so that they log in only once.
package struct SharedConnection: Sendable {
  /// The connection stays open for longer than the slowest interval between checks. A dead link is dropped after 20
  /// seconds.
  private static let command: String =
    "ssh -o ControlMaster=auto -o ControlPersist=90 -o ServerAliveInterval=10 -o ServerAliveCountMax=2"
    + #" -S "$TRANSIT_SSH_SOCKET""#
  /// A socket path holds at most 107 bytes, and ssh appends 17 while it creates the socket.
  private static let longestPath: Int = 90

  private let host: String
  private let socket: String

  /// Returns nil if the remote is not reached by ssh, or if no folder gives a usable path for the socket.
  init?(to address: RemoteAddress, in places: Places) {
    let name = "/ssh-" + CRC32.hex(of: address.url + places.data)
    let paths = [places.sync, Environment["XDG_RUNTIME_DIR"]].compactMap { $0.map { $0 + name } }
    // Ssh would expand `%` and `$` in the path.
    guard let host = address.sshHost,
      let socket = paths.first(where: { $0.utf8.count <= Self.longestPath && !$0.contains { "%$".contains($0) } })
    else { return nil }
    self.host = host
    self.socket = socket
  }

  /// Returns the environment variables that make git use this connection. Returns none if the user has chosen their own
  /// ssh command, or has configured connection sharing themselves.
  func variables(for repository: SyncRepository) throws -> [String: String] {
    guard Environment["GIT_SSH_COMMAND"] == nil, Environment["GIT_SSH"] == nil,
      try repository.use({ try $0.settings(["core.sshcommand"]) }).isEmpty,
      isSharingUnconfigured()
    else { return [:] }
    return ["GIT_SSH_COMMAND": Self.command, "TRANSIT_SSH_SOCKET": socket]
  }

  func close() {
    guard FileSystem.exists(socket) else { return }
    // If this fails, the connection still ends by itself.
    _ = try? ChildProcess(["ssh", "-S", socket, "-O", "exit", "--", host]).run(timeout: .seconds(5))
  }

  /// Returns whether the user's ssh configuration says nothing about sharing connections. `ssh -G` prints an explicit
  /// "no" just like the default, so this also reads their file.
  private func isSharingUnconfigured() -> Bool {
    let own = (try? FileSystem.contents(of: Environment.homeDirectory + "/.ssh/config")) ?? []
    let isNamed = String(decoding: own, as: UTF8.self).lines.contains {
      $0.trimmed.lowercased().hasPrefix("controlmaster")
    }
    guard !isNamed, let resolved = try? ChildProcess(["ssh", "-G", "--", host]).run(timeout: .seconds(10)).text.lines
    else { return false }
    return resolved.contains("controlmaster false") && !resolved.contains { $0.hasPrefix("controlpath ") }
  }
}
