import JSONKit
import TransitApplication
import TransitDomain
import TransitStore

/// The keys that name a task.
struct TaskKeys: KeyGroup {
  static let displayID: Key<Int?> = .optional("displayId", .integer(from: 1))
  static let taskID: Key<UUID?> = .optional("taskId", .uuid)
  static let nested: Key<JSONObject?> = .optional(
    "task",
    ValueKind(expectation: "an object with displayId or taskId", schema: ["type": "object"]) { json, _ in json.object })

  static var ids: [Argument] { [displayID.argument, taskID.argument] }

  var arguments: [Argument] { Self.ids + [Self.nested.argument] }
}

/// The keys that name a project.
struct ProjectKeys: KeyGroup {
  static let name: Key<String?> = .optional("project", .text)
  static let id: Key<UUID?> = .optional("projectId", .uuid)

  var arguments: [Argument] { [Self.name.argument, Self.id.argument] }
}

/// The keys that set a task's plan. An empty one is absent, as models fill optional keys so.
struct PlanKeys: KeyGroup {
  static let priority: Key<Priority??> = .optional("priority", ValueKind<Priority>.word.orBlank)
  static let milestone: Key<String?> = .optional("milestone", .text)
  static let labels: Key<[String]?> = .optional("labels", .texts)
  static let due: Key<String?> = .optional("due", .text, "YYYY-MM-DD, a weekday, or a span such as 7d")

  var arguments: [Argument] {
    [Self.priority.argument, Self.milestone.argument, Self.labels.argument, Self.due.argument]
  }
}

struct BriefKey: KeyGroup {
  static let flag: Key<Bool?> = .optional(
    "brief", .flag)

  var arguments: [Argument] { [Self.flag.argument] }
}

struct AuthorKey: KeyGroup {
  static let name: Key<String?> = .optional("authorName", .text)

  var arguments: [Argument] { [Self.name.argument] }
}

/// Marks a write as the person's own, passed on. It is signed as theirs, and a move claims nothing.
struct PersonKey: KeyGroup {
  static let flag: Key<Bool?> = .optional("forPerson", .flag, "The person did this")

  var arguments: [Argument] { [Self.flag.argument] }
}

extension Input {
  var tasks: TaskService { caller.workspace.tasks }

  func author() throws -> Author { try caller.author(named: self[AuthorKey.name]) }

  func authorOrPerson() throws -> Author {
    try self[PersonKey.flag] == true ? caller.person(through: self[AuthorKey.name]) : author()
  }

  func agentWork() throws -> AgentWork { try caller.agentWork(named: self[AuthorKey.name]) }

  func plan() throws -> PlanEdit {
    var plan = PlanEdit(priority: try self[PlanKeys.priority] ?? nil)
    if let text = try self[PlanKeys.milestone]?.unlessBlank { plan.setMilestone(typed: text) }
    if let labels = try self[PlanKeys.labels], Labels.joined(labels) != nil { plan.labels = labels }
    if let text = try self[PlanKeys.due]?.unlessBlank { try plan.setDue(typed: text, caller.workspace.when) }
    return plan
  }

  func rowShape() throws -> Shape<ListedTask> { try self[BriefKey.flag] == true ? TaskJSON.briefRow : TaskJSON.row }
  func detailShape() throws -> Shape<DetailedTask> {
    try self[BriefKey.flag] == true ? TaskJSON.briefDetail : TaskJSON.detail
  }

  func project() throws -> ProjectReference? {
    if let id = try self[ProjectKeys.id] { return .id(id) }
    return try self[ProjectKeys.name].map(ProjectReference.name)
  }

  /// Over MCP alone, where the server runs in the agent's checkout.
  func projectOfCheckout() throws -> ProjectReference? {
    guard caller.client != nil else { return nil }
    return Checkout().project(among: try caller.workspace.projects.active()).map { .id($0.id) }
  }

  /// The task that the input names, if it names one. Given both ids, they must agree.
  func optionalTask() throws -> TaskReference? {
    let number = try self[TaskKeys.displayID]
    guard let id = try self[TaskKeys.taskID] else { return number.map(TaskReference.number) }
    if let number, try tasks.summary(.id(id)).number != number {
      throw TransitError.badArgument(.taskIDsDisagree(number: number, id: id))
    }
    return .id(id)
  }

  func task() throws -> TaskReference {
    guard let task = try optionalTask() else {
      throw TransitError.badArgument(.missingTask)
    }
    return task
  }

  /// Moves the task that the input names. A condition holds against the remote too, if that can be reached.
  func move(_ edit: TaskEdit, ifStatus expected: Status?) throws -> TaskService.Outcome {
    let update = TaskUpdate(try task(), edit, ifStatus: expected)
    let author = try authorOrPerson()
    let work = author.isAgent ? try agentWork() : nil
    func plan(_ transaction: Transaction) throws -> TaskService.Outcome {
      try work?.move(update, in: transaction)
        ?? tasks.apply(to: .named([update.task]), by: author, in: transaction) { _ in update }[0]
    }
    return try expected == nil ? caller.workspace.store.write(plan) : caller.workspace.agree(plan).value
  }
}
