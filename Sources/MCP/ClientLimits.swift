import JSONKit

/// What is known of how long each client lets a tool call take.
enum ClientLimits {
  /// The first version of Codex that was measured to allow five minutes. Early ones allowed one.
  private static let patientCodex: [Int] = [0, 163]

  /// Returns the seconds that a wait can safely last in a client, or nil if that is unknown.
  static func longestWait(in client: JSON) -> Int? {
    let version = client["version"].string?.split(separator: ".").compactMap { Int($0) } ?? []
    switch client["name"].string {
    case "codex-mcp-client": return version.lexicographicallyPrecedes(patientCodex) ? nil : 285
    case "gemini-cli-mcp-client": return 585
    // After two minutes it moves the call to the background.
    case "claude-code": return 110
    default: return nil
    }
  }
}
