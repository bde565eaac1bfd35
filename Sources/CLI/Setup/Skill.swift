import TransitAPI
import TransitClients
import TransitDomain

/// The file that teaches an agent the loop.
struct Skill: Setting {
  private static let mark: String = "<!-- Written by `transit setup`, which may replace it. -->"

  var emptyFile: String { "" }

  var snippet: String {
    """
    ---
    name: transit
    description: Work on tasks from the user's Transit board. Use it when asked for the next task or for one such as T-42.
    ---

    \(Self.mark)

    \(AgentGuide.tools)

    \(AgentGuide.commands)

    """
  }

  func added(to text: String) throws -> String { try removed(from: text) + snippet }

  func removed(from text: String) throws -> String {
    guard text.isEmpty || text.contains(Self.mark) else { throw FormatError("you wrote it yourself") }
    return ""
  }
}
