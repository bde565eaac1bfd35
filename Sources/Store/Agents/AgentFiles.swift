import JSONKit
import SystemKit
import TransitDomain

/// The files that hold each `LocalAgent`. They stay out of the journal, so they are never synced.
///
/// A file that cannot be read counts as missing. The agent is then shown as one whose client has no hooks.
package struct AgentFiles: Sendable {
  private static let suffix: String = ".json"

  private let folder: String

  package init(in places: Places) { folder = places.agents }

  package func agent(of handle: String) -> LocalAgent? {
    guard let path = path(of: handle), let bytes = try? FileSystem.contents(of: path) else { return nil }
    return (try? JSON(parsing: bytes)).flatMap { LocalAgent(handle: handle, json: $0) }
  }

  package func all() throws -> [LocalAgent] {
    try FileSystem.names(in: folder).filter { $0.hasSuffix(Self.suffix) }.compactMap {
      agent(of: String($0.dropLast(Self.suffix.count)))
    }
  }

  /// Returns the agents that work in a conversation. Most conversations have none, which one missing file shows.
  package func agents(in conversation: String) throws -> [LocalAgent] {
    guard FileSystem.exists(marker(of: conversation)) else { return [] }
    return try all().filter { $0.conversation == conversation }
  }

  /// Changes an agent's file, and creates it if it is missing. It writes nothing if nothing changes.
  @discardableResult
  package func update(
    _ handle: String, of task: UUID, within limit: Duration = .milliseconds(500), _ change: (inout LocalAgent) -> Void
  ) throws -> LocalAgent {
    let lock = try lock(within: limit)
    defer { lock.release() }
    let before = agent(of: handle)
    var agent = before ?? LocalAgent(handle: handle, task: task)
    change(&agent)
    if agent != before, let path = path(of: handle) {
      if let conversation = agent.conversation, conversation != before?.conversation {
        _ = try File(marker(of: conversation), .update)
      }
      try FileSystem.replace(path, durably: false) { try $0.write(agent.json.line) }
      if agent.conversation != before?.conversation { try removeUnusedMarkers() }
    }
    return agent
  }

  /// Removes an agent's file, and any request that it has left behind. The file of an open window stays.
  package func remove(_ handle: String) throws {
    let lock = try lock(within: .milliseconds(500))
    defer { lock.release() }
    guard agent(of: handle)?.run?.isOver != false else { return }
    for name in try FileSystem.names(in: folder) where name.hasPrefix(handle + ".") {
      try FileSystem.remove(folder + "/" + name)
    }
    try removeUnusedMarkers()
  }

  private func lock(within limit: Duration) throws -> FileLock {
    try FileSystem.makeDirectory(folder)
    let lock = FileLock(on: try File(folder))
    try lock.acquire(.exclusive, within: limit)
    return lock
  }

  private func marker(of conversation: String) -> String { "\(folder)/\(UUID(naming: conversation).text).conversation" }

  /// Precondition: the caller holds the lock.
  private func removeUnusedMarkers() throws {
    let used = Set(try all().compactMap(\.conversation).map(marker))
    for name in try FileSystem.names(in: folder)
    where name.hasSuffix(".conversation") && !used.contains(folder + "/" + name) {
      try FileSystem.remove(folder + "/" + name)
    }
  }

  /// A handle may have come from a remote, and must not lead out of the folder.
  func path(of handle: String, suffix: String = Self.suffix) -> String? {
    !handle.isEmpty && handle.allSatisfy { $0.isLetter || $0.isNumber || $0 == "-" }
      ? folder + "/" + handle + suffix : nil
  }
}
