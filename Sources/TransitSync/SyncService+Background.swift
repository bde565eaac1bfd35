import SystemKit
import TransitCore
import TransitServices
import TransitStore

extension SyncService {
  private static let numberPatience: Duration = .seconds(3)
  /// How long after a failure creates do not wait, in milliseconds.
  private static let quietSpell: Int = 30_000

  /// The command line that runs `transit` on the same data.
  package func command(_ arguments: [String]) -> ChildProcess {
    ChildProcess([Environment.executable] + (store.places.home.map { ["--home", $0] } ?? []) + arguments)
  }

  /// Starts a round in a process of its own, unless sync is off or one is already waiting for its turn.
  package func syncInBackground() {
    do {
      // A data folder that is being put back from a backup must not be made anew in its way.
      guard FileSystem.exists(store.places.journal), let remote = try settings.load().activeRemote else { return }
      do {
        guard try lock(named: "queue").attempt(.exclusive) else { return }
        try command(["sync", "--background"]).startDetached()
      } catch {
        var state = SyncState(for: remote, in: store.places)
        state.failure = SyncFailure(.failed, TransitError(error).message)
        state.finished = store.now()
        try state.save(in: store.places)
      }
    } catch {
      // The caller's write is safe in the journal and counts as waiting. The next round takes it, or says why not.
    }
  }

  /// What the background process does. At most one waits behind the running round, and it takes all changes so far.
  package func runQueuedRound() throws {
    guard FileSystem.exists(store.places.journal) else { return }
    let queue = try lock(named: "queue")
    guard try queue.attempt(.exclusive) else { return }
    try syncNow { queue.release() }
  }

  /// Gives the background round a moment to number a new task, and returns the task as it then is.
  package func awaitNumber(of created: DetailedTask, in tasks: TaskService) -> DetailedTask {
    guard created.task.summary.number == nil, let remote = try? settings.load().activeRemote else { return created }
    let watcher = store.watch()
    let deadline = Deadline(after: Self.numberPatience)
    while !deadline.hasPassed {
      if let task = try? tasks.detail(.id(created.task.id)), task.task.summary.number != nil { return task }
      if hasFailedLately(remote) { return created }
      _ = watcher.wait(until: deadline)
    }
    do { try File(stallPath, .replace).write(store.now().preciseText) } catch {
      // Without the mark, the next create merely waits again.
    }
    return created
  }

  /// Marks when a create last waited in vain, which a hanging remote shows long before its round fails.
  private var stallPath: String { store.places.sync + "/stalled" }

  func hasFailedLately(_ remote: String) -> Bool {
    let state = SyncState(for: remote, in: store.places)
    let stalled = (try? FileSystem.contents(of: stallPath)).flatMap {
      Timestamp(text: String(decoding: $0, as: UTF8.self))
    }
    return [state.failure == nil ? nil : state.finished, stalled].contains { moment in
      guard let moment, state.succeeded.map({ moment > $0 }) ?? true else { return false }
      return (0..<Self.quietSpell).contains(store.now() - moment)
    }
  }
}
