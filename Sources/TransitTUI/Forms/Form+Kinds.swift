import TerminalKit
import TransitCore
import TransitServices

// Each kind of form: its fields, and what its values come to.
extension Form {
  static func add(projects: [Project], start: QuickAdd) -> Form {
    let fields: [Field] = [
      .text(.name, "Name", placeholder: "What needs doing?"), projectField(projects, selected: start.project),
      typeField(start.type),
      .text(.description, "Description", start.description, multiline: true, placeholder: "optional"),
    ]
    return Form(.addTask(metadata: start.metadata), title: "New task", fields: fields, projects: projects)
  }

  static func edit(_ record: TaskRecord, projects all: [Project]) -> Form {
    let task = record.summary
    let projects = all.filter { !$0.isArchived || $0.id == task.projectID }
    let fields: [Field] = [
      .text(.name, "Name", task.name),
      .text(.description, "Description", task.description ?? "", multiline: true, placeholder: "optional"),
      typeField(task.type), projectField(projects, selected: task.projectID),
      .picker(.status, "Status", Status.allCases.map(\.title), index: Status.allCases.firstIndex(of: task.status)),
    ]
    let pairs = task.sortedMetadata.flatMap { Field.pair($0.key, $0.value) } + Field.pair()
    return Form(.editTask(base: record), title: "Edit \(task.label)", fields: fields + pairs, projects: projects)
  }

  static func comment(on task: TaskSummary) -> Form {
    Form(
      .comment(task: task.id), title: "Comment on \(task.label)", fields: [.text(.comment, "Comment", multiline: true)])
  }

  static func project(_ project: Project?, among all: [Project], thenAddsTask: Bool = false) -> Form {
    let fields: [Field] = [
      .text(.name, "Name", project?.name ?? ""),
      .text(.description, "Description", project?.description ?? "", placeholder: "What is it about?"),
      .text(.color, "Colour", (project?.color ?? .unused(among: all.map(\.color))).text, placeholder: "#RRGGBB"),
      .text(.repository, "Repository", project?.repository ?? "", placeholder: "optional git URL"),
    ]
    return Form(
      .project(project, thenAddsTask: thenAddsTask), title: project == nil ? "New project" : "Edit project",
      fields: fields)
  }

  /// - Parameter shown: The current remote, without its credentials.
  static func remote(_ shown: String?) -> Form {
    Form(
      .remote, title: "Sync remote",
      fields: [.text(.remote, "Git remote", shown ?? "", placeholder: "URL or path; blank for none")])
  }

  /// Offers the projects as they are now, and keeps the choice.
  mutating func offer(_ all: [Project]) {
    guard let index = fields.firstIndex(where: { $0.kind == .project }), let chosen = project?.id else { return }
    let fresh = all.filter { !$0.isArchived || $0.id == chosen }
    guard fresh != projects, !fresh.isEmpty else { return }
    projects = fresh
    fields[index] = Self.projectField(fresh, selected: chosen)
  }

  var type: TaskType { TaskType.allCases[self[.type]?.choice ?? 0] }

  func text(_ kind: Field.Kind) -> String { self[kind]?.text ?? "" }

  /// Only what differs from the task as it was when the form opened.
  func taskEdit(since base: TaskRecord) throws(TransitError) -> TaskEdit {
    let (task, status) = (base.summary, Status.allCases[self[.status]?.choice ?? 0])
    var edit = TaskEdit(
      name: changed(.name, from: task.name), description: changed(.description, from: task.description),
      type: type == task.type ? nil : type, project: project.flatMap { $0.id == task.projectID ? nil : .id($0.id) },
      status: status == task.status ? nil : status)
    let pairs = try metadata(keeping: base.metadata)
    for key in Set(pairs.keys).union(base.metadata.keys) where pairs[key] != base.metadata[key] {
      edit.metadata[key] = .some(pairs[key])
    }
    return edit
  }

  func projectEdit(since project: Project?) -> ProjectEdit {
    ProjectEdit(
      name: changed(.name, from: project?.name), description: changed(.description, from: project?.description),
      color: project == nil ? text(.color) : changed(.color, from: project?.color.text),
      repository: changed(.repository, from: project?.repository))
  }

  private func changed(_ kind: Field.Kind, from original: String?) -> String? {
    text(kind) == original ?? "" ? nil : text(kind)
  }

  private func metadata(keeping existing: [String: String]) throws(TransitError) -> [String: String] {
    var pairs: [String: String] = [:]
    for index in fields.indices where fields[index].kind == .key {
      let (typed, value) = (fields[index].text, fields[index + 1].text)
      let key = existing[typed] == nil ? typed.trimmed : typed
      if key.isEmpty, value.isEmpty { continue }
      guard pairs.updateValue(value, forKey: key) == nil else {
        throw .invalid("The key \(key.quoted) is there twice.", field: .metadata)
      }
    }
    return pairs
  }

  private static func projectField(_ projects: [Project], selected: UUID?) -> Field {
    .picker(.project, "Project", projects.map(\.name), index: projects.firstIndex { $0.id == selected })
  }

  private static func typeField(_ type: TaskType) -> Field {
    .picker(.type, "Type", TaskType.names, index: TaskType.allCases.firstIndex(of: type))
  }
}
