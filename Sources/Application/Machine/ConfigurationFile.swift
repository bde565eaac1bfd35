import SystemKit
import TransitDomain
import TransitStore
import YAMLKit

/// The user's `config.yml`, which is the only source of the commands that Transit runs.
///
/// This type reads the settings that every front end needs. The board reads its keys and commands from `sections`.
package struct ConfigurationFile: Sendable {
  private static let byteLimit: Int = 256 << 10
  private static let sectionNames: [String] = ["keys", "bell", "commands", "projects", "notify", "agent", "agents"]

  /// The top-level settings, by name.
  package private(set) var sections: [String: YAML] = [:]
  /// A sentence about the first setting that this version does not know.
  package private(set) var warning: String?
  /// The command that runs for each new inbox item.
  private(set) var notify: String?
  /// The name of the agent to start, unless the project or the user names another.
  private(set) var agent: String?
  /// The command of each agent that the user has defined, by name.
  private(set) var agents: [String: String] = [:]
  private var projects: [(name: String, settings: ProjectSettings)] = []

  /// Reads the file. A missing file gives the defaults.
  package init(path: String) throws(TransitError) {
    do {
      guard let file = try File.ifPresent(path) else { return }
      guard let bytes = try file.readToEnd(limit: Self.byteLimit) else {
        throw TransitError.badConfiguration(line: nil, reason: "is over the limit of 256 KiB")
      }
      try read(YAML.read(bytes))
    } catch let error as YAMLError {
      throw .badConfiguration(line: error.line, reason: error.reason)
    } catch {
      throw TransitError(error)
    }
  }

  var hasProjectAgents: Bool { projects.contains { $0.settings.agent != nil } }

  package func settings(of project: Project) -> ProjectSettings {
    projects.first { ![project].named($0.name).isEmpty }?.settings ?? ProjectSettings()
  }

  /// Returns a sentence about the first name under `projects` that no project has, since its settings have no effect.
  package func warning(aboutNamesNotAmong known: [Project]) -> String? {
    guard let name = projects.map(\.name).first(where: { known.named($0).isEmpty }) else { return nil }
    return "config.yml has settings for \(name.quoted), but no project has that name."
      + name.suggestion(from: known.map(\.name))
  }

  private mutating func read(_ document: YAML) throws(YAMLError) {
    sections = try known(Self.sectionNames, in: document, called: "the file")
    notify = try sections["notify"]?.words(called: "notify")
    agent = try sections["agent"]?.words(called: "agent")
    for (name, line, value) in try sections["agents"]?.entries(of: "\"agents\"") ?? [] {
      guard let command = try value.words(called: name) else {
        throw YAMLError(line: line, "the agent \(name.quoted) needs a command")
      }
      agents[name] = command
    }
    for (name, _, value) in try sections["projects"]?.entries(of: "\"projects\"") ?? [] {
      let values = try known(ProjectSettings.names, in: value, called: "the project \(name.quoted)")
      projects.append((name, try ProjectSettings(reading: values)))
    }
  }

  /// Returns the entries that have one of the names. A near miss is an error. Any other name is only a warning, because
  /// the file may be shared with a machine that has a later version.
  private mutating func known(_ names: [String], in mapping: YAML, called owner: String) throws(YAMLError)
    -> [String: YAML]
  {
    var values: [String: YAML] = [:]
    for (name, line, value) in try mapping.entries(of: owner) {
      if names.contains(name) {
        values[name] = value
      } else if let meant = name.closest(among: names) {
        throw YAMLError(line: line, "there is no setting \(name.quoted). Did you mean \(meant.quoted)?")
      } else {
        warning = warning ?? "config.yml, line \(line): This version has no setting \(name.quoted), so it is ignored."
      }
    }
    return values
  }
}

extension Store {
  func settings(of project: Project) throws(TransitError) -> ProjectSettings {
    try ConfigurationFile(path: places.configurationFile).settings(of: project)
  }
}
