/// The kinds of file that `transit import` reads.
package enum ImportFormat: String, CaseIterable, Sendable {
  case transit, json, csv, jira, linear, taskwarrior, github, beads, backlog, taskmaster, markdown, trello, todoist,
    ticktick
  case githubProjects = "github-projects"
  case todoText = "todotxt"

  package var title: String {
    switch self {
    case .transit: "Transit"
    case .json: "JSON"
    case .csv: "CSV"
    case .jira: "Jira"
    case .linear: "Linear"
    case .taskwarrior: "Taskwarrior"
    case .github: "GitHub"
    case .beads: "beads"
    case .backlog: "Backlog.md"
    case .taskmaster: "Task Master"
    case .markdown: "Markdown"
    case .trello: "Trello"
    case .todoist: "Todoist"
    case .ticktick: "TickTick"
    case .githubProjects: "GitHub Projects"
    case .todoText: "todo.txt"
    }
  }

  /// Whether it is no particular tool's.
  var isPlain: Bool { self == .csv || self == .json || self == .transit }

  /// The tool among whose ids those of the records are unique, if they are anywhere.
  var tracker: ImportFormat? {
    switch self {
    case .jira, .linear, .taskwarrior, .github, .beads, .trello: self
    case .githubProjects: .github
    case .transit, .json, .csv, .backlog, .taskmaster, .markdown, .todoist, .ticktick, .todoText: nil
    }
  }
}
