import JSONKit
import TransitApplication
import TransitDomain

/// The check-in as scripts and assistants see it.
package enum CheckInJSON {
  package static let summary: Shape<CheckIn> = Shape([
    .text("since") { $0.since.text },
    .array("needsYou") { $0.needsYou.shown.map(AgentJSON.need.json) },
    .array("working") { $0.working.shown.map(TaskJSON.briefRow.json) },
    .array("queued") { $0.queued.shown.map(TaskJSON.briefRow.json) },
    .array("overdue") { $0.overdue.shown.map(TaskJSON.briefRow.json) },
    .array("finished") { $0.finished.shown.map(TaskJSON.briefRow.json) },
    .array("projects") { $0.projects.shown.map(project.json) },
    .object("totals", totals.object),
  ])

  private static let totals: Shape<CheckIn> = Shape([
    .integer("needsYou") { $0.needsYou.total },
    .integer("working") { $0.working.total },
    .integer("queued") { $0.queued.total },
    .integer("overdue") { $0.overdue.total },
    .integer("finished") { $0.finished.total },
    .integer("projects") { $0.projects.total },
  ])

  private static let project: Shape<CheckIn.ProjectCounts> = Shape([
    .text("name") { $0.project.name },
    .text("color") { $0.project.color.text },
    .integer("idea") { $0[.idea] },
    .integer("planning") { $0[.planning] },
    .integer("spec") { $0[.spec] },
    .integer("inProgress") { $0[.inProgress] },
    .integer("finished") { $0[.finished] },
  ])
}
