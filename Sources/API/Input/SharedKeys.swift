import JSONKit
import TransitApplication
import TransitDomain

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

/// The keys that set a task's plan. An empty value counts as absent, because models often send one for optional keys.
struct PlanKeys: KeyGroup {
  static let priority: Key<Priority??> = .optional("priority", ValueKind<Priority>.word.orBlank)
  static let milestone: Key<String?> = .optional("milestone", .text)
  static let labels: Key<[String]?> = .optional("labels", .texts)
  static let due: Key<String?> = .optional("due", .text, "YYYY-MM-DD, a weekday, or a span such as 7d")

  var arguments: [Argument] {
    [Self.priority.argument, Self.milestone.argument, Self.labels.argument, Self.due.argument]
  }
}

/// The tasks that a task comes after. The list replaces the task's links, so an empty one clears them.
struct AfterKey: KeyGroup {
  static let tasks: Key<[TaskReference]?> = .optional("after", .tasks, "displayIds to finish first")

  var arguments: [Argument] { [Self.tasks.argument] }
}

struct BriefKey: KeyGroup {
  static let flag: Key<Bool?> = .optional(
    "brief", .flag)

  var arguments: [Argument] { [Self.flag.argument] }
}

/// The handle that a claim returned. A call that passes it acts as the task's holder.
struct ClaimKey: KeyGroup {
  static let handle: Key<String?> = .optional("claim", .text)

  var arguments: [Argument] { [Self.handle.argument] }
}

/// The folder that an agent works in. An MCP server's own folder need not be that.
struct FolderKey: KeyGroup {
  static let path: Key<String?> = .optional("cwd", .text, "Your working folder")

  var arguments: [Argument] { [Self.path.argument] }
}

struct AuthorKey: KeyGroup {
  static let name: Key<String?> = .optional("authorName", .text)

  var arguments: [Argument] { [Self.name.argument] }
}

/// The key that marks a write as made on the user's behalf. The write is signed as the user's, and a move claims
/// nothing.
struct ForUserKey: KeyGroup {
  static let flag: Key<Bool?> = .optional("forPerson", .flag, "The user did this")

  var arguments: [Argument] { [Self.flag.argument] }
}

extension Input {
  var workspace: Workspace { connection.workspace }
  var tasks: TaskService { workspace.tasks }

  func signature() throws -> Signature {
    let handle = declares(ClaimKey.handle) ? try self[ClaimKey.handle] : nil
    var signature = try Signature(name: self[AuthorKey.name], client: connection.client, handle: handle)
    if declares(FolderKey.path) {
      signature.folder = try self[FolderKey.path] ?? (connection.client == nil ? "." : nil)
    }
    return signature
  }

  func actor(_ role: Signature.Role = .asSigned) throws -> Actor {
    let isForUser = try declares(ForUserKey.flag) && self[ForUserKey.flag] == true
    return try workspace.actor(signature(), isForUser ? .forUser : role)
  }

  func plan() throws -> PlanEdit {
    var plan = PlanEdit(priority: try self[PlanKeys.priority] ?? nil)
    if let text = try self[PlanKeys.milestone]?.unlessBlank { plan.setMilestone(typed: text) }
    if let labels = try self[PlanKeys.labels], Labels.joined(labels) != nil { plan.labels = labels }
    if let text = try self[PlanKeys.due]?.unlessBlank { try plan.setDue(typed: text, connection.workspace.when) }
    return plan
  }

  func links() throws -> LinkEdit {
    try self[AfterKey.tasks].map { LinkEdit(adding: $0, replacingAll: true) } ?? LinkEdit()
  }

  func rowShape() throws -> Shape<ListedTask> { try self[BriefKey.flag] == true ? TaskJSON.briefRow : TaskJSON.row }
  /// Returns the answer about a task that was just written to. With `brief`, the task's history is not read.
  func answer(about task: StoredTask) throws -> Answer {
    guard try self[BriefKey.flag] == true else { return Answer(try task.detail(), as: TaskJSON.detail) }
    return Answer(try task.withComments(), as: TaskJSON.briefDetail)
  }

  func project() throws -> ProjectReference? {
    if let id = try self[ProjectKeys.id] { return .id(id) }
    return try self[ProjectKeys.name].map(ProjectReference.name)
  }

  /// The project for a new task. An MCP client may leave it out, as its server runs in the agent's checkout.
  func projectOfNewTask() throws -> ProjectReference {
    if let named = try project() { return named }
    let folder = try self[FolderKey.path]
    guard connection.client != nil || folder != nil else { throw TransitError.badArgument(.missingProject) }
    let place = try folder ?? connection.defaultFolder()
    do { return .id(try workspace.projects.defaultProject(in: Checkout(at: place)).id) } catch {
      throw error.isRefusal ? .badArgument(.missingProject) : error
    }
  }

  /// Returns the task that the input names, or nil if it names none. Throws if `displayId` and `taskId` disagree.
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
}
