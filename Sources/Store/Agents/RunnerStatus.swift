import JSONKit
import SystemKit
import TransitDomain

/// What a runner on this machine says of itself.
package struct RunnerStatus: Equatable, Sendable {
  private static let suffix: String = ".runner"

  package let processID: Int
  private let processStart: Int
  /// The projects that it takes tasks from. If it is empty, that is all of them.
  package let projects: [UUID]
  package let pane: LocalAgent.Pane?
  package var wait: QueueWait?
  /// The tasks with a crashed agent that it cannot start again for now.
  package var passedOver: [UUID] = []

  /// Returns the status of this process.
  package init(projects: [UUID], pane: LocalAgent.Pane?) {
    processID = RunningProcess.current?.id ?? 0
    processStart = RunningProcess.current?.start ?? 0
    self.projects = projects
    self.pane = pane
  }

  /// It is nil once the runner has ended.
  package var process: RunningProcess? { RunningProcess(id: processID).flatMap { $0.start == processStart ? $0 : nil } }

  /// Returns the runners that are alive, the oldest first. A file that cannot be read counts as missing.
  package static func all(in places: Places) -> [RunnerStatus] {
    files(in: places).compactMap(status).filter { $0.process != nil }.sorted { $0.processStart < $1.processStart }
  }

  /// Saves the first status, and removes those of runners that have ended.
  /// - Returns: A file to keep open. However the runner ends, its closing wakes whoever watches the store.
  package func announce(in places: Places) throws -> File {
    try FileSystem.makeDirectory(places.agents)
    for path in Self.files(in: places) where Self.status(at: path)?.process == nil { try FileSystem.remove(path) }
    try save(in: places)
    return try File(places.agents + "/running", .update)
  }

  package func save(in places: Places) throws {
    try FileSystem.replace("\(places.agents)/\(processID)\(Self.suffix)", durably: false) { try $0.write(json.line) }
  }

  func willRestart(_ task: UUID, of project: UUID) -> Bool {
    (projects.isEmpty || projects.contains(project)) && !passedOver.contains(task)
  }

  private static func files(in places: Places) -> [String] {
    ((try? FileSystem.names(in: places.agents)) ?? []).filter { $0.hasSuffix(suffix) }.map { places.agents + "/" + $0 }
  }

  private static func status(at path: String) -> RunnerStatus? {
    (try? FileSystem.contents(of: path).map { try JSON(parsing: $0) }).flatMap(RunnerStatus.init(json:))
  }
}

extension RunnerStatus: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    processID = try stored("process", \.processID)
    processStart = try stored("processStart", \.processStart)
    projects = try stored("projects", \.projects)
    pane = try stored("pane", \.pane)
    wait = try stored("wait", \.wait)
    passedOver = try stored("passedOver", \.passedOver)
  }
}
