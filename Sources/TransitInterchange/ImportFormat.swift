/// The kinds of file that `transit import` reads.
package enum ImportFormat: String, CaseIterable, Sendable {
  case transit, json, csv, jira, linear, taskwarrior, github, beads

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
    }
  }

  /// Whether it is no particular tool's.
  var isPlain: Bool { self == .csv || self == .json }
  var isTable: Bool { self == .csv || self == .jira || self == .linear }
}
