import JSONKit
import SystemKit
import TransitApplication
import TransitDomain
import TransitStore

/// A test's own reason to stop.
package struct TestFailure: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}

/// One machine: a throwaway home folder, the real binary, and services on the same files.
package final class Sandbox: Sendable {
  package static let repository: String = (0..<3).reduce(#filePath) { path, _ in FileSystem.parent(of: path) }

  /// `TRANSIT_BINARY`, or else the one that was built beside the running tests.
  package static let binary: String =
    Environment["TRANSIT_BINARY"]
    ?? FileSystem.parent(of: FileSystem.resolved(Environment.executable))
    + "/transit"

  package let root: String
  package let store: Store
  /// Its writes start no background sync.
  package let workspace: Workspace

  package init(temporaryFolder: String? = nil, now: @escaping @Sendable () -> Timestamp = Timestamp.current) throws {
    Signals.reportFailuresAsErrors()
    root = try FileSystem.makeTemporaryDirectory(named: "transit-test", in: temporaryFolder)
    store = Store(places: Places(home: root + "/home"), now: now)
    workspace = Workspace(store: store, pushesInBackground: false)
  }

  deinit {
    // A background round may still be writing, so the folder first moves out of its way.
    let doomed = root + ".gone"
    _ = try? ChildProcess(["sh", "-c", #"mv "$1" "$2" && chmod -R u+rwx "$2"; rm -rf "$2" "$1""#, "sh", root, doomed])
      .run(timeout: .seconds(60))
  }

  package var home: String { store.places.data }
  package var journal: String { store.places.journal }

  /// The PATH without the agent clients that are installed on this machine. Links stand in for a folder that has one.
  private static let pathWithoutClients: String = {
    let clients = ["claude", "codex"]
    return (Environment["PATH"] ?? "").split(separator: ":").map(String.init).compactMap { folder in
      guard clients.contains(where: { FileSystem.exists(folder + "/" + $0) }) else { return folder }
      let links = FileSystem.parent(of: binary) + "/path-" + UUID(naming: folder).shortText
      do {
        try FileSystem.makeDirectory(links)
        for name in try FileSystem.names(in: folder)
        where !clients.contains(name) && !FileSystem.isLink(links + "/" + name) {
          try FileSystem.makeLink(at: links + "/" + name, to: folder + "/" + name)
        }
      } catch {
        preconditionFailure("The tests cannot hide the clients in \(folder): \(error)")
      }
      return links
    }.joined(separator: ":")
  }()

  /// Nothing of the person who runs the tests but their PATH.
  package var environment: [String: String] {
    [
      "PATH": FileSystem.parent(of: Self.binary) + ":" + Self.pathWithoutClients, "HOME": root, "TMPDIR": root,
      "TRANSIT_HOME": home, "LANG": "C.UTF-8", "LOGNAME": "me", "TZ": "UTC", "GIT_CONFIG_NOSYSTEM": "1",
      "SHELL": "/bin/sh", "TMUX_TMPDIR": root,
    ]
  }

  /// Runs the binary in the sandbox's folder.
  @discardableResult
  package func run(_ arguments: [String], input: [UInt8] = [], with extra: [String: String] = [:]) throws
    -> ChildProcess.Result
  {
    try ChildProcess([Self.binary] + arguments, environment: environment.merging(extra) { $1 }, in: root).run(
      input: input, timeout: .seconds(120))
  }

  /// Runs the binary, which must succeed, and returns its output.
  @discardableResult
  package func transit(_ arguments: String..., with extra: [String: String] = [:]) throws -> String {
    try run(arguments, with: extra).succeeded().text
  }

  package func json(_ arguments: String...) throws -> JSON { try run(["--json"] + arguments).succeeded().json }

  /// The answer of an intent, or its error.
  @discardableResult
  package func intent(_ name: String, _ input: JSON = [:]) throws -> JSON {
    try run(["intent", name, "-"], input: input.bytes).json
  }

  /// Runs a script in the sandbox's folder, with `transit` on the path. It gets `arguments` as `$1` and so on.
  @discardableResult
  package func shell(_ script: String, _ arguments: String..., with extra: [String: String] = [:]) throws
    -> ChildProcess.Result
  {
    try ChildProcess(
      ["env", "-C", root, "bash", "-c", script, "bash"] + arguments, environment: environment.merging(extra) { $1 }
    )
    .run(timeout: .seconds(1200))
  }

  /// Writes a file in the sandbox's folder, and returns its path.
  @discardableResult
  package func write(_ name: String, _ text: String) throws -> String {
    try File(root + "/" + name, .replace).write(text)
    return root + "/" + name
  }

  /// What a file in the sandbox's folder holds, or nothing if it is not there.
  package func text(of name: String) throws -> String {
    String(decoding: try FileSystem.contents(of: root + "/" + name) ?? [], as: UTF8.self)
  }

  package func bytes(of path: String) throws -> [UInt8] { try File(path).readToEnd() }

  /// Creates a task, and its project if need be, without starting a process.
  @discardableResult
  package func seed(
    _ name: String, _ status: Status = .idea, project: String = "Orbit", type: TaskType = .feature,
    description: String? = nil,
    metadata: [String: String] = [:], hoursAgo: Int = 0
  ) throws -> TaskRecord {
    let me = Actor.user("me")
    let past = Store(places: store.places) { [store] in
      store.now().adding(milliseconds: -hoursAgo * Timestamp.hour)
    }
    let tasks = Workspace(store: past, pushesInBackground: false).tasks
    if try workspace.projects.list(includingArchived: true).allSatisfy({ $0.project.name != project }) {
      try workspace.projects.create(ProjectEdit(name: project, description: "About \(project)"), by: me)
    }
    let draft = NewTask(project: .name(project), name: name, type: type, description: description, metadata: metadata)
    return try tasks.update(.id(tasks.create(draft, by: me).task.id), TaskEdit(status: status), by: me).after.detail()
      .task
  }

  /// Edits a task as an agent would, without starting a process.
  package func edit(_ number: Int, _ edit: TaskEdit) throws {
    try workspace.tasks.update(.number(number), edit, by: .agent(Caller(Agent("builder"))))
  }

  package func task(_ number: Int) throws -> TaskRecord { try workspace.tasks.detail(.number(number)).task }

  /// By number.
  package func tasks() throws -> [TaskSummary] {
    try store.read { snapshot in
      let projects = try snapshot.projects()
      var tasks: [TaskSummary] = []
      try snapshot.forEachTask(includingFinished: true) { if projects[$0.projectID] != nil { tasks.append($0) } }
      return tasks.sorted(by: TaskSummary.inNumberOrder)
    }
  }

  /// By number, with all their changes.
  package func records() throws -> [TaskRecord] {
    var records: [TaskRecord] = []
    try workspace.transfer.contents().forEachTask { records.append($0.task) }
    return records
  }
}

extension ChildProcess.Result {
  package var json: JSON {
    get throws {
      do { return try JSON(parsing: output) } catch {
        throw TestFailure("Not JSON (status \(status)): \(text)\(errors)")
      }
    }
  }

  @discardableResult
  package func succeeded() throws -> ChildProcess.Result {
    guard status == 0 else { throw TestFailure("Exit status \(status): \(errors)\(text)") }
    return self
  }
}
