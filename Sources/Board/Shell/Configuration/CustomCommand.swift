import SystemKit
import TerminalKit
import TransitApplication
import TransitDomain
import YAMLKit

/// A shell command that the user has defined in `config.yml`. It gets the task's data only as environment variables.
struct CustomCommand: Equatable, Sendable {
  private static let settings: [String] = ["key", "name", "run", "terminal"]

  let action: Action
  let line: Int
  private let script: String
  private let needsTerminal: Bool
  /// The command's keys. Actions compare by name, so these are kept here to make a change of keys count as a change.
  private let keys: [Key]

  static func list(in section: YAML) throws(YAMLError) -> [CustomCommand] {
    guard !section.isNull else { return [] }
    guard case .list(let items) = section.value else {
      throw YAMLError(line: section.line, "\"commands\" must be a list, each item starting with - key:")
    }
    return try items.map(CustomCommand.init)
  }

  private init(_ item: YAML) throws(YAMLError) {
    var values: [String: YAML] = [:]
    for (name, line, value) in try item.entries(of: "a command") {
      guard Self.settings.contains(name) else {
        throw YAMLError(line: line, "a command has no \(name.quoted).\(name.suggestion(from: Self.settings))")
      }
      values[name] = value
    }
    guard let run = values["run"]?.text?.unlessBlank else {
      throw YAMLError(line: item.line, "the command needs a \"run\"")
    }
    line = item.line
    script = run
    needsTerminal = try values["terminal"]?.flag(called: "terminal") ?? false
    keys = try values["key"].map { value throws(YAMLError) in try Keymap.keys(in: value, line: value.line) } ?? []
    action = Action("the command on line \(line)", values["name"]?.text ?? run.trimmed.lines[0], keys: keys)
  }

  var row: KeyRow { KeyRow(actions: [action], meaning: action.title) }

  func binding<Owner>() -> Binding<Owner> {
    let binding = Binding<Owner>(action) { owner, context in
      guard let task = (owner as? any TaskSelecting)?.task, let project = context.project(of: task) else { return [] }
      return [
        .request(
          Request(kind: .read("command for " + task.id.text)) {
            [.effect(.launch(try launch(for: task, in: project, $0)))]
          })
      ]
    }
    return binding.unavailable("No task is selected.") { owner, _ in (owner as? any TaskSelecting)?.task == nil }
  }

  private func launch(for task: TaskSummary, in project: Project, _ workspace: Workspace) throws -> Launch {
    let worktree = workspace.review.worktree(of: task)
    let checkout = try workspace.review.checkout(of: project)
    return Launch(
      name: action.title, script: script, variables: try workspace.review.variables(for: task, in: project),
      folder: worktree ?? checkout ?? Environment.homeDirectory, needsTerminal: needsTerminal)
  }
}
