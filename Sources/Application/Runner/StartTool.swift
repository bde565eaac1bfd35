import SystemKit
import TransitClients

/// A program that starting an agent depends on, and whether it is new enough.
package struct StartTool: Sendable {
  package let name: String
  private let oldest: [Int]
  /// It is nil if the program does not say.
  private let version: [Int]?

  /// Returns tmux, and each client that needs a certain version, as far as they are installed.
  package static func installed() throws -> [StartTool] {
    let clients = KnownClient.clients.compactMap { client in client.oldestVersion.map { (client.name, "--version", $0) }
    }
    return try ([("tmux", "-V", [3, 0])] + clients).filter { Environment.program(named: $0.0) != nil }.map {
      name, option, oldest in
      let text = try ChildProcess([name, option]).run(timeout: .seconds(10)).text
      let numbers = text.drop { !$0.isNumber }.prefix { $0.isNumber || $0 == "." }.split(separator: ".").compactMap {
        Int($0)
      }
      return StartTool(name: name, oldest: oldest, version: numbers.isEmpty ? nil : numbers)
    }
  }

  package var isNewEnough: Bool { version.map { !$0.lexicographicallyPrecedes(oldest) } ?? false }

  package var sentence: String {
    let found = version.map { "This is version \(Self.text($0))." } ?? "It does not say its version."
    return "\(found) Starting agents needs \(name) \(Self.text(oldest)) or later."
  }

  private static func text(_ version: [Int]) -> String { version.map(String.init).joined(separator: ".") }
}
