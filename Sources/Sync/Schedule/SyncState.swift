import JSONKit
import SystemKit
import TransitDomain
import TransitStore

/// The results of earlier rounds, kept in `sync/state.json`. Losing the file costs one full comparison with the remote,
/// and nothing else.
struct SyncState {
  /// A failure as `state.json` keeps it, which is as text.
  struct SavedFailure {
    /// The kind that sets the back-off. A refused login without an ssh agent does not replace an earlier one.
    let kind: SyncFailure.Kind
    /// The message of the latest failure.
    let message: String
  }

  let remote: String
  var bookmark: Bookmark?
  var failure: SavedFailure?
  /// The number of failed rounds in a row, not counting refused logins without an ssh agent.
  var failures: Int = 0
  /// The back-off after refused logins in processes that have no ssh agent. It does not delay a process that has one.
  var backoffWithoutSSHAgent: SyncSchedule.Backoff?
  var pushes: PushLog = PushLog()
  var attempted: Timestamp?
  var finished: Timestamp?
  var succeeded: Timestamp?
  /// The numbers that the latest join replaced.
  var renumbered: [Renumbering] = []

  /// Loads the saved state. The state is blank if the file is unreadable or is about another remote.
  init(for remote: String, in places: Places) {
    self.remote = remote
    guard let json = Self.stored(in: places), json["remote"].string == remote else { return }
    bookmark = Bookmark(json: json["bookmark"])
    failure = json["failure"].string.flatMap(SyncFailure.Kind.init).map {
      SavedFailure(kind: $0, message: RemoteAddress.redacted(json["message"].string ?? ""))
    }
    failures = json["failures"].int ?? 0
    backoffWithoutSSHAgent = json["agentlessAt"].timestamp.map {
      SyncSchedule.Backoff(.barred, count: json["agentless"].int ?? 1, at: $0)
    }
    pushes = PushLog(json: json["pushes"])
    attempted = json["attempted"].timestamp
    finished = json["finished"].timestamp
    succeeded = json["succeeded"].timestamp
    renumbered = (json["renumbered"].array ?? []).map {
      Renumbering(old: $0["old"].int ?? 0, new: $0["new"].int ?? 0, name: $0["name"].string ?? "")
    }
  }

  /// Returns whether the remote uses ssh and this process cannot reach an ssh agent, which may hold the key.
  static func lacksSSHAgent(for remote: String) -> Bool {
    Environment["SSH_AUTH_SOCK"] == nil && (try? RemoteAddress(remote))?.sshHost != nil
  }

  var lacksSSHAgent: Bool { Self.lacksSSHAgent(for: remote) }

  /// Whether the latest round failed because the remote could not be reached.
  var isOffline: Bool {
    let latestWasRefusedWithoutAgent = backoffWithoutSSHAgent != nil && backoffWithoutSSHAgent?.time == finished
    return failure?.kind == .offline && !latestWasRefusedWithoutAgent
  }

  func schedule(at now: Timestamp) -> SyncSchedule {
    var schedule = SyncSchedule(at: now)
    schedule.attempted = attempted
    schedule.pushes = pushes
    if let failure, let finished, failures > 0 {
      schedule.backoffs.append(SyncSchedule.Backoff(failure.kind, count: failures, at: finished))
    }
    if let backoffWithoutSSHAgent, lacksSSHAgent { schedule.backoffs.append(backoffWithoutSSHAgent) }
    return schedule
  }

  mutating func noteSuccess(at now: Timestamp) {
    failure = nil
    failures = 0
    finished = now
    succeeded = now
    if lacksSSHAgent { backoffWithoutSSHAgent = nil }
  }

  /// Records a failed round, and returns the error to show to the user.
  @discardableResult
  mutating func note(_ error: any Error, at now: Timestamp) -> any Error {
    finished = now
    let cause = error as? SyncFailure
    guard let cause, cause.kind == .barred, lacksSSHAgent else {
      let message = cause?.problem.message ?? TransitError(error).message
      failure = SavedFailure(kind: cause?.kind ?? .failed, message: RemoteAddress.redacted(message))
      failures += 1
      return error
    }
    let refusal = SyncFailure(.barred, .withoutSSHAgent(cause.problem))
    backoffWithoutSSHAgent = SyncSchedule.Backoff(.barred, count: (backoffWithoutSSHAgent?.count ?? 0) + 1, at: now)
    // The back-off of processes that have an agent goes by the kind of the earlier failures, so that kind stays.
    let earlierKind = failures > 0 ? failure?.kind : nil
    failure = SavedFailure(kind: earlierKind ?? .barred, message: refusal.problem.message)
    return refusal
  }

  func save(in places: Places) throws {
    var bytes: [UInt8] = []
    SealedLine.append(
      [
        "remote": .string(remote), "bookmark": bookmark?.json ?? .null, "failure": JSON(failure?.kind.rawValue),
        "message": JSON(failure?.message), "failures": .int(failures), "attempted": JSON(attempted?.preciseText),
        "finished": JSON(finished?.preciseText), "succeeded": JSON(succeeded?.preciseText),
        "agentless": JSON(backoffWithoutSSHAgent?.count), "agentlessAt": JSON(backoffWithoutSSHAgent?.time.preciseText),
        "pushes": pushes.json,
        "renumbered": .array(renumbered.map(\.json)),
      ], to: &bytes)
    let path = Self.path(in: places)
    do { try FileSystem.replace(path, durably: false) { try $0.write(bytes) } } catch {
      // A full disk has no room for a second file. The old state may say "synced", so overwrite it in place.
      let file = try File(path, .update)
      do {
        try file.write(bytes, at: 0)
        try file.truncate(to: bytes.count)
      } catch {
        try file.truncate(to: 0)
        throw error
      }
    }
  }

  static func lastRemote(in places: Places) -> String? { stored(in: places)?["remote"].string }

  static func remove(in places: Places) throws { try FileSystem.remove(path(in: places)) }

  private static func stored(in places: Places) -> JSON? {
    guard let line = try? FileSystem.contents(of: path(in: places)) else { return nil }
    return try? SealedLine.open(line.dropLast())
  }

  private static func path(in places: Places) -> String { places.sync + "/state.json" }
}
