import JSONKit
import SystemKit
import TransitAPI
import TransitDomain

/// The change that `transit setup` plans for one file.
struct SetupStep {
  enum Action: String { case add, remove, keep, manual }

  private static let skillMark: String = "<!-- Written by `transit setup`, which may replace it. -->"
  private static let skill: String = """
    ---
    name: transit
    description: Work on tasks from the person's Transit board. Use it when asked for the next task or for one such as T-42.
    ---

    \(skillMark)

    \(AgentGuide.tools)

    \(AgentGuide.commands)

    """

  let subject: String
  let path: String
  private(set) var action: Action = .keep
  /// Why the file cannot be changed automatically, if the action is `manual`.
  private(set) var reason: String?
  private(set) var snippet: String?
  /// The file's new content. If it is empty, the file is removed.
  private var newText: String = ""

  init(_ client: AgentClient, server: ServerCommand, removing: Bool) {
    subject = client.rawValue
    path = client.file
    let entry = client.entry(for: server)
    snippet = removing ? nil : entry.snippet
    plan(removing: removing) { text in
      guard try entry.isPresent(in: text) == removing else { return text }
      return try removing ? entry.removed(from: text) : entry.added(to: text)
    }
  }

  init(skillIn folder: String, removing: Bool) {
    subject = "skill"
    path = folder + "/SKILL.md"
    plan(removing: removing) { text in
      guard text.isEmpty || text.contains(Self.skillMark) else { throw FormatError("it is your own") }
      return removing ? "" : Self.skill
    }
  }

  func apply() throws {
    guard action == .add || action == .remove else { return }
    let folder = FileSystem.parent(of: path)
    guard newText.isEmpty else {
      try FileSystem.makeDirectory(folder)
      return try FileSystem.replace(path, with: Array(newText.utf8))
    }
    try FileSystem.remove(path)
    if subject == "skill", try FileSystem.names(in: folder).isEmpty { try FileSystem.remove(folder) }
  }

  private mutating func plan(removing: Bool, change: (String) throws -> String) {
    do {
      guard let text = String(validating: try FileSystem.contents(of: path) ?? [], as: UTF8.self) else {
        throw FormatError("it is not UTF-8")
      }
      newText = try change(text)
      if newText != text { action = removing ? .remove : .add }
    } catch {
      action = .manual
      reason = String(describing: error)
    }
  }
}
