/// The paths of the data and the settings.
package final class Places: Sendable {
  /// The variables that choose the folders.
  package static let folderVariables: [String] = ["TRANSIT_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"]

  package let data: String
  package let configuration: String
  /// The one folder that holds both, if the user chose one.
  package let home: String?

  package init(data: String, configuration: String, home: String?) {
    self.data = data
    self.configuration = configuration
    self.home = home
  }

  package var journal: String { data + "/journal.jsonl" }
  package var findings: String { data + "/findings.json" }
  package var pullRequests: String { data + "/pull-requests.json" }
  package var cache: String { data + "/cache" }
  package var sync: String { data + "/sync" }
  package var sessions: String { data + "/sessions" }
  package var agents: String { data + "/agents" }
  package var reviews: String { data + "/reviews" }
  package var checks: String { data + "/checks" }
  package var drafts: String { data + "/drafts" }
  package var worktrees: String { data + "/worktrees" }
  package var temporary: String { data + "/temporary" }
  package var chores: String { data + "/chores" }
  package var merges: String { data + "/merges" }
  package var settings: String { configuration + "/settings.json" }
  package var configurationFile: String { configuration + "/config.yml" }
}
