import SystemKit
import TransitDomain
import TransitStore
import YAMLKit

/// The user's `config.yml`, which is the only source of the commands that Transit runs.
///
/// This type reads the settings that every front end needs. The board reads its keys and commands from `sections`.
package struct ConfigurationFile: Sendable {
  /// What the file says under one name in `projects`.
  private struct Entry {
    let name: String
    let line: Int
    let settings: ProjectSettings
    /// The first of its settings that this version does not know.
    let stray: (name: String, line: Int)?
  }

  private static let byteLimit: Int = 256 << 10
  private static let sectionNames: [String] = [
    "keys", "bell", "commands", "projects", "notify", "agent", "agents", "instructions",
  ]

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
  private(set) var instructions: [AgentJob: String] = [:]
  private var projects: [Entry] = []
  /// The top-level settings that this version does not know.
  private var strays: [(name: String, line: Int, value: YAML)] = []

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

  /// Returns the settings under the project's name, or else under one that it had before.
  /// - Parameter all: Every project, since another may have taken that name.
  func settings(of project: Project, among all: [Project]) -> ProjectSettings {
    entry(of: project, among: all)?.settings ?? ProjectSettings()
  }

  /// Throws if the file has an entry that has no effect and could have been meant for the project.
  /// - Parameter otherNames: What else the user may call the project, such as the name of its folder.
  func checkNothingIsMeant(for project: Project, among all: [Project], otherNames: [String]) throws(TransitError) {
    let own = entry(of: project, among: all)
    if let stray = own?.stray {
      throw .badConfiguration(line: stray.line, reason: "there is no setting \(stray.name.quoted)")
    }
    let names = [project.name] + project.formerNames + otherNames
    func resembles(_ name: String) -> Bool {
      name.closest(among: names) != nil || names.contains { $0.closest(among: [name]) != nil }
    }
    if let stray = strays.first(where: { resembles($0.name) }) {
      throw .badConfiguration(line: stray.line, reason: "\(stray.name.quoted) must be indented under \"projects\"")
    }
    if let unused = unusedEntries(among: all).first(where: { resembles($0.name) }) {
      throw .badConfiguration(
        line: unused.line,
        reason: "no project uses the settings for \(unused.name.quoted). Did you mean \(project.name.quoted)?")
    }
    guard own == nil,
      let taken = projects.first(where: { project.formerNames.map(\.caseFolded).contains($0.name.caseFolded) })
    else { return }
    throw .badConfiguration(
      line: taken.line,
      reason:
        "\(project.name.quoted) was once called \(taken.name.quoted), which is now another project. Give it settings of its own, or {} for none"
    )
  }

  /// Returns a sentence about the first name under `projects` that no project has, since its settings have no effect.
  package func warning(aboutNamesNotAmong known: [Project]) -> String? {
    guard let name = unusedEntries(among: known).first?.name else { return nil }
    return "config.yml has settings for \(name.quoted), but no project has that name."
      + name.suggestion(from: known.map(\.name))
  }

  private func entry(of project: Project, among all: [Project]) -> Entry? {
    let names = [project.name] + project.formerNames.filter { all.named($0).isEmpty }
    return names.lazy.compactMap { name in projects.first { $0.name.trimmed.caseFolded == name.caseFolded } }.first
  }

  private func unusedEntries(among all: [Project]) -> [Entry] {
    let used = Set(all.compactMap { entry(of: $0, among: all)?.name })
    return projects.filter { !used.contains($0.name) }
  }

  private mutating func read(_ document: YAML) throws(YAMLError) {
    strays = try document.entries(of: "the file").filter { !Self.sectionNames.contains($0.name) }
    for (name, line, value) in strays where Self.belongsToProject(name, value) {
      throw YAMLError(line: line, "\(name.quoted) must be indented under \"projects\" and a project's name")
    }
    sections = try known(Self.sectionNames, in: document, called: "the file")
    notify = try sections["notify"]?.words(called: "notify")
    agent = try sections["agent"]?.words(called: "agent")
    instructions = try sections["instructions"].map(ProjectSettings.instructions) ?? [:]
    for (name, line, value) in try sections["agents"]?.entries(of: "\"agents\"") ?? [] {
      guard let command = try value.words(called: name) else {
        throw YAMLError(line: line, "the agent \(name.quoted) needs a command")
      }
      agents[name] = command
    }
    for (name, line, value) in try sections["projects"]?.entries(of: "\"projects\"") ?? [] {
      guard !projects.contains(where: { $0.name.trimmed.caseFolded == name.trimmed.caseFolded }) else {
        throw YAMLError(line: line, "\(name.quoted) appears twice")
      }
      let owner = "the project \(name.quoted)"
      let settings = try ProjectSettings(reading: known(ProjectSettings.names, in: value, called: owner))
      let stray = try value.entries(of: owner).first { !ProjectSettings.names.contains($0.name) }
      projects.append(Entry(name: name, line: line, settings: settings, stray: stray.map { ($0.name, $0.line) }))
    }
  }

  /// Whether a top-level entry is a project's setting, or holds such settings.
  private static func belongsToProject(_ name: String, _ value: YAML) -> Bool {
    guard case .mapping(let pairs) = value.value else {
      return name.closest(among: sectionNames) == nil && name.closest(among: ProjectSettings.names) != nil
    }
    return name == "merge" || pairs.contains { $0.key.text.map(ProjectSettings.names.contains) == true }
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
        warning =
          warning ?? "config.yml, line \(line): This version has no setting \(name.quoted), so it has no effect."
      }
    }
    return values
  }
}

extension Store {
  func settings(of project: Project) throws(TransitError) -> ProjectSettings {
    try ConfigurationFile(path: places.configurationFile).settings(of: project, among: allProjects(for: project))
  }

  /// Returns the project's own instructions for a job, or else the general ones.
  func instructions(for job: AgentJob, in project: Project) throws(TransitError) -> String? {
    if let own = try settings(of: project).instructions[job] { return own }
    return try ConfigurationFile(path: places.configurationFile).instructions[job]
  }

  /// Returns the settings for a check, a push or a merge. It throws if any that were meant for the project may be missing.
  func checkedSettings(of project: Project) throws(TransitError) -> ProjectSettings {
    let file = try ConfigurationFile(path: places.configurationFile)
    let all = try read { Array(try $0.projects().values) }
    let folders = [try SettingsFile(of: self).load().checkouts[project.id]].compactMap { $0.map(ProjectService.name) }
    let repository = [project.repository].compactMap { $0.map { RepositoryName($0).baseName } }
    try file.checkNothingIsMeant(for: project, among: all, otherNames: folders + repository)
    return file.settings(of: project, among: all)
  }

  /// The other projects matter only to one that has been renamed.
  private func allProjects(for project: Project) throws(TransitError) -> [Project] {
    project.formerNames.isEmpty ? [project] : try read { Array(try $0.projects().values) }
  }
}
