import SystemKit
import TransitDomain
import TransitStore
import TransitSync

/// How long a call may wait, and what can cut that short.
package struct WaitLimit: Sendable {
  /// When to stop waiting, or nil to wait indefinitely.
  let deadline: Deadline?
  /// A file that ends the wait when it becomes readable.
  let interruption: File?
  /// A process whose end also ends the wait.
  var process: RunningProcess?

  package init(until deadline: Deadline?, interruption: File? = nil) {
    self.deadline = deadline
    self.interruption = interruption
  }
}

extension TaskService {
  /// Waits a few seconds for sync to number a new task, and returns the task as it then is.
  package func awaitNumber(of created: DetailedTask) -> DetailedTask {
    guard created.task.summary.number == nil else { return created }
    var latest = created
    transactions.sync.awaitNumber {
      // The task is saved, so a failure to read it again only means that its number is not known yet.
      latest = (try? detail(.id(created.task.id))) ?? latest
      return latest.task.summary.number != nil
    }
    return latest
  }

  /// Blocks until a task has one of the statuses, here or on another machine.
  package func wait(for reference: TaskReference, toReach statuses: Set<Status>, until deadline: Deadline?)
    throws(TransitError) -> DetailedTask
  {
    var found = try detail(reference)
    let known = Set(found.task.history.map(\.changeID))
    // A task may enter and leave the status between two checks, so its new history entries count too.
    func isArrival(_ entry: HistoryEntry) -> Bool {
      guard case .moved(_, let status) = entry.event else { return false }
      return statuses.contains(status) && !known.contains(entry.changeID)
    }
    let arrived = try watch(WaitLimit(until: deadline)) { _ throws(TransitError) in
      found = try detail(.id(found.task.id))
      return statuses.contains(found.task.summary.status) || found.task.history.contains(where: isArrival) ? found : nil
    }
    if let arrived { return arrived }
    let task = found.task.summary
    throw .waitTimedOut(task: task.fullLabel, status: task.status, wanted: Status.allCases.filter(statuses.contains))
  }

  /// Calls `look` now and after each change, here or on another machine, until it returns a value.
  /// Returns nil if the limit is reached first.
  /// - Parameter look: May set its argument to a moment at which it wants to be called even if nothing has changed.
  func watch<Value>(_ limit: WaitLimit, look: (inout Timestamp?) throws(TransitError) -> Value?) throws(TransitError)
    -> Value?
  {
    let watcher = store.watch()
    var monitor = ConnectivityMonitor(transactions.sync)
    while true {
      var wakeAt: Timestamp?
      if let value = try look(&wakeAt) { return value }
      let alarm = wakeAt.map { Deadline(after: .milliseconds($0 - store.now())) }
      repeat {
        guard limit.deadline?.hasPassed != true, limit.process?.hasEnded != true else { return nil }
        let nextLook = limit.process.map { _ in Deadline(after: .seconds(1)) }
        let until = [limit.deadline, nextLook, alarm, monitor.tick(), watcher.deadline].compactMap { $0 }.min()
        let ready = Deadline.wait(reading: watcher.files + [limit.interruption].compactMap { $0 }, until: until)
        if let interruption = limit.interruption, ready.contains(interruption.descriptor) { return nil }
      } while !watcher.takeChange() && alarm?.hasPassed != true
    }
  }
}
