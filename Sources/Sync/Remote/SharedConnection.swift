import SystemKit
import TextKit
import TransitDomain
import TransitStore

/// One ssh login that all rounds on this machine use, and that ends a while after the last.
package struct SharedConnection: Sendable {
  /// Longer than the slowest checks are apart. A link that has died is given up after 20 seconds.
  private static let command: String =
    "ssh -o ControlMaster=auto -o ControlPersist=90 -o ServerAliveInterval=10 -o ServerAliveCountMax=2"
    + #" -S "$TRANSIT_SSH_SOCKET""#
  /// The path of a socket holds 107 bytes, and ssh adds 17 to it at first.
  private static let longestPath: Int = 90

  private let host: String
  private let socket: String

  /// Nil for a remote that is not reached by ssh, or where the socket has no place.
  init?(to address: RemoteAddress, in places: Places) {
    let name = "/ssh-" + CRC32.hex(of: address.url + places.data)
    let paths = [places.sync, Environment["XDG_RUNTIME_DIR"]].compactMap { $0.map { $0 + name } }
    // Ssh would expand those two characters.
    guard let host = address.sshHost,
      let socket = paths.first(where: { $0.utf8.count <= Self.longestPath && !$0.contains { "%$".contains($0) } })
    else { return nil }
    self.host = host
    self.socket = socket
  }

  /// What makes git use it. Nothing if the person has chosen their own ssh command, or settled the sharing of connections.
  func variables(for repository: SyncRepository) throws -> [String: String] {
    guard Environment["GIT_SSH_COMMAND"] == nil, Environment["GIT_SSH"] == nil,
      try repository.settings(["core.sshcommand"]).isEmpty,
      isLeftOpenBySettings()
    else { return [:] }
    return ["GIT_SSH_COMMAND": Self.command, "TRANSIT_SSH_SOCKET": socket]
  }

  func close() {
    guard FileSystem.exists(socket) else { return }
    // If this fails, the connection still ends by itself.
    _ = try? ChildProcess(["ssh", "-S", socket, "-O", "exit", "--", host]).run(timeout: .seconds(5))
  }

  /// Ssh reports a plain "no" like its default, so the person's own file is read too.
  private func isLeftOpenBySettings() -> Bool {
    let own = (try? FileSystem.contents(of: Environment.homeDirectory + "/.ssh/config")) ?? []
    let isNamed = String(decoding: own, as: UTF8.self).lines.contains {
      $0.trimmed.lowercased().hasPrefix("controlmaster")
    }
    guard !isNamed, let resolved = try? ChildProcess(["ssh", "-G", "--", host]).run(timeout: .seconds(10)).text.lines
    else { return false }
    return resolved.contains("controlmaster false") && !resolved.contains { $0.hasPrefix("controlpath ") }
  }
}
