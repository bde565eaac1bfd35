import TransitApplication
import TransitDomain

extension Intent {
  static var createProject: Intent {
    let name = Key.required("name", .text)
    let description = Key.required("description", .text)
    let repository = Key.optional("gitRepo", .text, "Repository URL")
    let color = Key.optional("color", .text, "#RRGGBB")
    return Intent(
      name: "create-project", toolName: "create_project", summary: "Create a project. Its name must be new.",
      effect: .adds, keys: [name, description, repository, color], output: Output(ProjectJSON.row),
      example: #"{"name": "Orbit", "description": "Runs agents in phases"}"#
    ) { input in
      let draft = try ProjectEdit(
        name: input[name], description: input[description], color: input[color], repository: input[repository])
      let actor = try input.workspace.actor(Signature(client: input.connection.client))
      let row = try input.workspace.projects.create(draft, by: actor)
      return Answer(row, as: ProjectJSON.row)
    }
  }

  static var queryProjects: Intent {
    let archived = Key.optional("includeArchived", .flag)
    return Intent(
      name: "query-projects", toolName: "query_projects", summary: "List projects by name.", effect: .reads,
      keys: [archived], output: Output(ProjectJSON.row, listedAs: "projects"), example: #"{"includeArchived": true}"#
    ) { input in
      let rows = try input.workspace.projects.list(includingArchived: input[archived] ?? false)
      return Answer(listing: rows, as: ProjectJSON.row)
    }
  }
}
