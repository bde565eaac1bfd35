import JSONKit
import TransitJSON
import TransitServices

extension Command {
  private static let project: Operand = Operand(name: "NAME", values: .project)
  private static let looks: [Option] = [
    Option("color", value: "HEX", help: "its colour, as #RRGGBB"),
    Option("repo", value: "URL", help: "its git repository"),
  ]

  static let projectCommands: [Command] = [
    Command("project", "Work with projects; alone, it lists them", examples: ["project"], run: listProjects),
    Command(
      "project add", "Create a project", operands: [Operand(name: "NAME")],
      options: [Option("description", "d", value: "TEXT", required: true, help: "what it is about")] + looks,
      examples: [#"project add Orbit -d "Runs agents in phases" --repo git@example.com:me/orbit.git"#]
    ) { call in
      let row = try call.workspace.projects.create(projectEdit(call, name: call.operands[0]), by: call.workspace.user)
      try call.answer(ProjectJSON.row.json(row), "Created the project \(row.project.name)")
    },
    Command(
      "project list", "List the projects", options: [Option("all", "a", help: "archived ones too")],
      examples: ["project list --all"], run: listProjects),
    Command(
      "project edit", "Change a project", operands: [project],
      options: [
        Option("name", value: "NAME", help: "its name"),
        Option("description", "d", value: "TEXT", help: "what it is about"),
      ] + looks,
      examples: [##"project edit Orbit --color "#5FAFFF""##]
    ) { call in
      let edit = try projectEdit(call, name: call["name"])
      guard edit != ProjectEdit() else { throw call.reading.error("There is nothing to change.") }
      try update(call, edit, verb: "Saved")
    },
    Command(
      "project archive", "Take a project and its tasks off the board", operands: [project],
      examples: ["project archive Orbit"]
    ) { call in
      try update(call, ProjectEdit(isArchived: true), verb: "Archived")
    },
    Command(
      "project unarchive", "Bring an archived project back", operands: [project], examples: ["project unarchive Orbit"]
    ) { call in
      try update(call, ProjectEdit(isArchived: false), verb: "Brought back")
    },
  ]

  private static func projectEdit(_ call: Invocation, name: String?) throws -> ProjectEdit {
    ProjectEdit(
      name: name, description: try call.text(call["description"]), color: call["color"], repository: call["repo"])
  }

  private static func update(_ call: Invocation, _ edit: ProjectEdit, verb: String) throws {
    let row = try call.workspace.projects.update(ProjectReference(call.operands[0]), edit, by: call.workspace.user)
    try call.answer(ProjectJSON.row.json(row), "\(verb) the project \(row.project.name)")
  }

  private static func listProjects(_ call: Invocation) throws {
    let rows = try call.workspace.projects.list(includingArchived: call.has("all"))
    if rows.isEmpty, !call.has("json"), call.console.width != nil {
      call.console.note("No projects. Create one with `transit project add NAME -d TEXT`.")
    }
    try call.answer(.array(rows.map(ProjectJSON.row.json)), Listing(call.console).lines(for: rows))
  }
}
