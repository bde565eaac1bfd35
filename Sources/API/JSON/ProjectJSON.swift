import JSONKit
import TransitApplication
import TransitDomain

/// Projects as scripts see them.
package enum ProjectJSON {
  package static let row: Shape<ProjectService.Row> = Shape([
    .text("projectId") { $0.project.id.text },
    .text("name") { $0.project.name },
    .text("description") { $0.project.description },
    .optionalText("gitRepo") { $0.project.repository },
    .text("color") { $0.project.color.text },
    .integer("activeTaskCount") { $0.activeTaskCount },
    .flag("archived") { $0.project.isArchived },
  ])
}
