import SystemKit
import TransitDomain

/// A stand-in for ssh that runs git's command on this machine, and counts the connections.
package struct FakeSSH: Sendable {
  private let box: Sandbox

  /// Makes all git commands of the machine use it.
  package init(for box: Sandbox) throws {
    self.box = box
    let script = try box.write("ssh", "cd \(box.root); echo \"$2\" >> connections; . ./before; eval \"$2\"")
    try box.write("before", "")
    try box.write(".gitconfig", "[core]\nsshCommand = sh \(script)\n[ssh]\nvariant = simple\n")
  }

  /// The address of a repository through it.
  package static func address(of origin: Origin) -> String { "host:" + origin.path }

  /// Sets the script that runs at the start of each connection, and starts counting anew.
  package func first(_ script: String) throws {
    try box.write("before", script)
    try box.write("connections", "")
  }

  package func refuse(saying text: String) throws {
    try box.write("refusal", text)
    try first("cat refusal >&2; exit 255")
  }

  package func connections(to service: String = "git") throws -> Int {
    try box.text(of: "connections").lines.count { $0.contains(service) }
  }
}
