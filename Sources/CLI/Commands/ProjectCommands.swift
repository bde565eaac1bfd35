import JSONKit
import TransitAPI
import TransitApplication
import TransitDomain
import TransitPresentation

extension Command {
  private static let project: Parameter<ProjectReference> = .operand(.project("NAME"))
  private static let color: Parameter<String?> = .option(
    "color", .text("HEX"), help: "the project's colour, as #RRGGBB")
  private static let repository: Parameter<String?> = .option(
    "repo", .path("URL"), help: "the URL of the project's git repository, or the path of a checkout")

  static var projectCommands: [Command] {
    let overview = Command("project", "List the projects, or manage them with a subcommand", examples: ["project"]) {
      call in
      try printProjects(includingArchived: false, call)
    }
    return [
      overview, linkProjects, addProject, listProjects, editProject, archiveProject, unarchiveProject, deleteProject,
    ]
  }

  private static let description: Parameter<String?> = .option(
    "description", short: "d", .longText, help: "what the project is about; by default, its name")

  private static var addProject: Command {
    let name = Parameter.operand(.text("NAME"))
    return Command(
      "project add", "Create a project", takes: [name.form, description.form, color.form, repository.form],
      examples: [#"project add Orbit -d "Runs agents in phases" --repo git@example.com:me/orbit.git"#]
    ) { call in
      let draft = try ProjectEdit(
        name: call[name], description: call[description], color: call[color], repository: call[repository])
      let row = try call.workspace.projects.save(draft, to: nil, by: call.workspace.actor())
      call.confirm(ProjectJSON.row.json(row), "Created the project \(row.project.name)")
    }
  }

  private static var listProjects: Command {
    let all = Parameter.flag("all", short: "a", help: "include archived projects")
    return Command("project list", "List the projects", takes: [all.form], examples: ["project list --all"]) { call in
      try printProjects(includingArchived: call[all], call)
    }
  }

  private static var editProject: Command {
    let name = Parameter.option("name", .text("NAME"), help: "the new name")
    return Command(
      "project edit", "Change a project",
      takes: [project.form, name.form, description.form, color.form, repository.form],
      examples: [##"project edit Orbit --color "#5FAFFF""##, "project edit Orbit --repo ."]
    ) { call in
      let edit = try ProjectEdit(
        name: call[name], description: call[description], color: call[color], repository: call[repository])
      guard edit != ProjectEdit() else { throw call.reading.error("There is nothing to change.") }
      try update(call, edit, verb: "Saved")
    }
  }

  private static var archiveProject: Command {
    Command(
      "project archive", "Take a project and its tasks off the board", takes: [project.form],
      examples: ["project archive Orbit"]
    ) { call in
      try update(call, ProjectEdit(isArchived: true), verb: "Archived")
    }
  }

  private static var unarchiveProject: Command {
    Command(
      "project unarchive", "Bring an archived project back", takes: [project.form],
      examples: ["project unarchive Orbit"]
    ) { call in
      try update(call, ProjectEdit(isArchived: false), verb: "Brought back")
    }
  }

  private static var deleteProject: Command {
    Command(
      "project delete", "Delete a project that has no tasks", takes: [project.form], examples: ["project delete Orbit"]
    ) { call in
      let deleted = try call.workspace.projects.delete(call[project], by: call.workspace.actor())
      call.confirm(
        ["projectId": JSON(deleted.id), "name": .string(deleted.name), "deleted": true],
        "Deleted the project \(deleted.name)")
    }
  }

  private static func update(_ call: Invocation, _ edit: ProjectEdit, verb: String) throws {
    let row = try call.workspace.projects.save(edit, to: call[project], by: call.workspace.actor())
    call.confirm(ProjectJSON.row.json(row), "\(verb) the project \(row.project.name)")
  }

  private static func printProjects(includingArchived: Bool, _ call: Invocation) throws {
    let rows = try call.workspace.projects.list(includingArchived: includingArchived)
    if rows.isEmpty, call.isForPerson {
      call.console.note("No projects. " + Remedy.createProject.shellAdvice)
    }
    try call.answer(.array(rows.map(ProjectJSON.row.json)), Listing(call.console).lines(for: rows))
  }
}
