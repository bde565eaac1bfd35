import Synchronization
import SystemKit
import TransitDomain
import TransitStore

/// The life of one `transit mcp` process. When it ends, the tasks that it holds show their agent as gone.
package final class Session: Sendable {
  let id: String = String(UUID().text.filter { $0 != "-" }.prefix(12))
  private let lockedFile: Mutex<File?> = Mutex(nil)

  package init() {}

  /// Lets other processes see that this one runs. A session that only reads never needs this.
  /// - Returns: Whether it had not been announced before.
  @discardableResult
  func announce(in places: Places) throws(TransitError) -> Bool {
    do {
      return try lockedFile.withLock { file in
        guard file == nil || !SessionFiles.isLocked(id, in: places) else { return false }
        file = try SessionFiles.lock(id, in: places)
        return true
      }
    } catch {
      throw TransitError(fromStore: error)
    }
  }
}

extension AgentService {
  /// Removes what ended sessions have left behind, unless a task still names them.
  func removeEndedSessions() throws(TransitError) {
    // The files are listed first, so that the snapshot has the claim of each one.
    let known: [LocalAgent]
    do { known = try AgentFiles(in: tasks.store.places).all() } catch { throw TransitError(fromStore: error) }
    try tasks.store.read { snapshot in
      var named: Set<String> = []
      var handles: Set<String> = []
      try snapshot.forEachTask(includingFinished: false) { task in
        if let session = task.work.liveClaim?.agent.session { named.insert(session) }
        if let handle = task.work.liveClaim?.handle { handles.insert(handle) }
      }
      try SessionFiles.removeEnded(in: tasks.store.places, except: named)
      let files = AgentFiles(in: tasks.store.places)
      // An agent whose hook waits may still have to hear that its work was approved.
      for agent in known where !handles.contains(agent.handle) && agent.waiter == nil { try files.remove(agent.handle) }
    }
  }
}
