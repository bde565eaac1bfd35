import TransitDomain
import YAMLKit

/// What `config.yml` says about one project.
package struct ProjectSettings: Equatable, Sendable {
  package enum MergeStyle: Equatable, Sendable {
    case merge, squash, pullRequest, off
    /// The user's own command does the job, for example on another host than GitHub.
    case command(String)
  }

  static let names: [String] = [
    "base", "prepare", "check", "check-timeout", "cleanup", "merge", "push", "agent", "instructions",
  ]

  /// The branch that work is merged into. By default, it is the repository's default branch.
  package var base: String?
  /// The command that makes a fresh copy of the repository ready for work.
  package var prepare: String?
  package var check: String?
  /// The command that runs in a task's worktree before that is removed.
  package var cleanup: String?
  /// How many seconds `prepare` and `check` may each take.
  package var timeLimit: Int = 900
  package var merge: MergeStyle = .merge
  package var pushes: Bool = false
  package var agent: String?
  var instructions: [AgentJob: String] = [:]

  init() {}

  /// Whether work starts from the remote's base branch and is merged there, so that unpushed commits stay private.
  var buildsOnRemote: Bool { pushes || merge == .pullRequest }
  /// Whether Transit itself pushes what it merges.
  var publishesMerges: Bool { merge == .pullRequest || (pushes && [.merge, .squash].contains(merge)) }

  init(reading values: [String: YAML]) throws(YAMLError) {
    base = try values["base"]?.words(called: "base")
    prepare = try values["prepare"]?.words(called: "prepare")
    check = try values["check"]?.words(called: "check")
    cleanup = try values["cleanup"]?.words(called: "cleanup")
    agent = try values["agent"]?.words(called: "agent")
    instructions = try values["instructions"].map(Self.instructions) ?? [:]
    pushes = try values["push"]?.flag(called: "push") ?? false
    if let value = values["merge"] { merge = try Self.mergeStyle(in: value) }
    if let value = values["check-timeout"] {
      guard let seconds = Int(value.text ?? ""), (1...86_400).contains(seconds) else {
        throw YAMLError(line: value.line, "\"check-timeout\" must be a number of seconds from 1 to 86400")
      }
      timeLimit = seconds
    }
  }

  /// Returns the settings for one task. Whatever the project's way is, a task with an open pull request is merged through that.
  func applied(to task: TaskSummary, wantsPullRequest: Bool = false) -> ProjectSettings {
    var settings = self
    if merge != .off, wantsPullRequest || task.openPullRequest != nil { settings.merge = .pullRequest }
    return settings
  }

  /// Reads what the user adds to the prompt of each job.
  static func instructions(in value: YAML) throws(YAMLError) -> [AgentJob: String] {
    var texts: [AgentJob: String] = [:]
    for (name, line, text) in try value.entries(of: "\"instructions\"") {
      guard let job = AgentJob(rawValue: name) else {
        throw YAMLError(line: line, "\"instructions\" takes plan and build, and not \(name.quoted)")
      }
      texts[job] = try text.words(called: name)
    }
    return texts
  }

  private static func mergeStyle(in value: YAML) throws(YAMLError) -> MergeStyle {
    let words: [String: MergeStyle] = [
      "merge": .merge, "squash": .squash, "pr": .pullRequest, "off": .off, "false": .off,
    ]
    if let style = words[value.text?.lowercased() ?? ""] { return style }
    if case .mapping(let pairs) = value.value, pairs.count == 1, pairs[0].key.text == "run",
      let command = try pairs[0].value.words(called: "run")
    {
      return .command(command)
    }
    throw YAMLError(line: value.line, "\"merge\" must be merge, squash, pr, off, or {run: COMMAND}")
  }
}
