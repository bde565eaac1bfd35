/// The list of formats that `transit import` reads. If two formats match a file equally well, the earlier one wins.
///
/// The raw values are stored with imported tasks, so that a second import recognises them. They must not change.
package enum ImportFormat: String, CaseIterable, Sendable {
  case transit, json, csv, jira, linear, taskwarrior, github, beads, backlog, taskmaster, markdown, trello, todoist,
    ticktick
  case githubProjects = "github-projects"
  case todoText = "todotxt"

  package var title: String { reader.title }

  var reader: any FormatReader {
    switch self {
    case .transit: TransitFormat()
    case .json: GenericJSONFormat()
    case .csv: GenericCSVFormat()
    case .jira: JiraFormat()
    case .linear: LinearFormat()
    case .taskwarrior: TaskwarriorFormat()
    case .github: GitHubFormat()
    case .beads: BeadsFormat()
    case .backlog: BacklogFormat()
    case .taskmaster: TaskMasterFormat()
    case .markdown: MarkdownFormat()
    case .trello: TrelloFormat()
    case .todoist: TodoistFormat()
    case .ticktick: TickTickFormat()
    case .githubProjects: GitHubProjectsFormat()
    case .todoText: TodoTextFormat()
    }
  }
}
