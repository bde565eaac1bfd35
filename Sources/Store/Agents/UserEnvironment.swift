import Synchronization
import SystemKit
import TransitDomain

/// The user's own environment, for the programs that Transit starts in the background.
///
/// An agent's call can start a check or `notify`. Those must neither inherit what the agent has exported, nor lack what
/// its client has withheld.
package struct UserEnvironment: Sendable {
  private static let servesAgent: Atomic<Bool> = Atomic(false)
  private static let agentsOwn: [String] = ["TRANSIT_CLAIM", "TRANSIT_PROMPT", "TRANSIT_JOB"]

  private let files: AgentFiles

  package init(in places: Places) { files = AgentFiles(in: places) }

  /// Records that this process takes calls from an agent, so that its own environment is not the user's.
  package static func noteAgent() { servesAgent.store(true, ordering: .relaxed) }

  /// For an agent that Transit has started, it is that of the command which did so. For any other agent, it is what the
  /// user started its client with.
  package var variables: [String: String] {
    var variables = ofStarter ?? (Self.servesAgent.load(ordering: .relaxed) ? ofClient : nil) ?? Environment.all
    for name in Self.agentsOwn { variables[name] = nil }
    for name in Places.folderVariables { variables[name] = Environment[name] }
    return variables
  }

  /// Writes variables to a file that only the user can read.
  package static func save(_ variables: [String: String], at path: String) throws {
    try FileSystem.replace(path, durably: false) { try $0.write(variables.map { "\($0.key)=\($0.value)\0" }.joined()) }
  }

  package static func variables(savedAt path: String) throws -> [String: String] {
    Environment.variables(in: String(decoding: try File(path).readToEnd(), as: UTF8.self))
  }

  /// The file with the environment that an agent was started with. It goes with the agent's other files.
  package func path(of handle: String) -> String? { files.path(of: handle, suffix: ".environment") }

  private var ofStarter: [String: String]? {
    Environment["TRANSIT_CLAIM"].flatMap(path).flatMap { try? Self.variables(savedAt: $0) }
  }

  /// The starting environment of the job that has the user's keyboard, or without a terminal, of this session's first
  /// process.
  private var ofClient: [String: String]? {
    guard let own = RunningProcess.current else { return nil }
    let line = Array(
      sequence(first: own, next: \.parent).prefix { $0.startingEnvironment["HOME"] == Environment["HOME"] })
    let job = line.first(where: \.isInForeground)
    let first = job.flatMap { job in line.last { $0.group == job.group } } ?? line.last { $0.session == own.session }
    return first?.startingEnvironment
  }
}
