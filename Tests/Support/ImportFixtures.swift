import SystemKit
import TransitDomain

/// The files in `Tests/Fixtures/imports`, and how tests spell out a task.
package enum ImportFixtures {
  package static let folder: String = Sandbox.repository + "/Tests/Fixtures/imports"

  package static var names: [String] {
    get throws { try FileSystem.names(in: folder).sorted() }
  }

  /// Every field of each task, as text that a person can check.
  package static func spelledOut(_ tasks: [TaskRecord], projects: [Project]) -> String {
    tasks.map { task in
      let summary = task.summary
      let project = projects.first { $0.id == summary.projectID }?.name ?? ""
      let facts = [
        summary.name,
        "\(summary.status.rawValue) \(summary.type.rawValue) in \(project), by \(task.changes[0].author.name)",
        "created \(summary.created.text), moved \(summary.standing.changed.text)",
      ]
      let pairs = summary.sortedMetadata.map { "\($0.key) = \($0.value)" }
      let text = (summary.description?.lines ?? []).map { "| \($0)".trimmed }
      let comments = task.comments.map {
        "\($0.author.name) at \($0.date.text): \($0.text.lines.joined(separator: " / "))"
      }
      return (facts + pairs + text + comments).joined(separator: "\n  ") + "\n"
    }.joined()
  }
}
