import SystemKit
import TransitDomain
import TransitStore
import TransitSync

/// The services of one data folder, wired together for a front end.
package struct Workspace: Sendable {
  package let store: Store
  package let settings: SettingsFile
  package let tasks: TaskService
  package let projects: ProjectService
  package let transfer: TransferService
  package let review: ReviewService
  package let sync: SyncService
  /// The person at the keyboard.
  package let user: Author
  private let plainStore: Store
  private let pushesInBackground: Bool

  /// - Parameter pushesInBackground: Whether each write starts a round. Only the `transit` program can do that.
  package init(store plain: Store, pushesInBackground: Bool) {
    let sync = SyncService(store: plain)
    var store = plain
    if pushesInBackground { store.didWrite = { sync.syncInBackground() } }
    self.store = store
    self.sync = sync
    settings = sync.settings
    let numbers = DisplayIDAllocator(settings: settings)
    tasks = TaskService(store: store, numbers: numbers)
    transfer = TransferService(store: store, numbers: numbers)
    projects = ProjectService(store: store)
    review = ReviewService(store: store)
    user = Author(Environment.loginName)
    plainStore = plain
    self.pushesInBackground = pushesInBackground
  }

  /// Reads times and days from the present moment.
  package var when: When { When(now: store.now(), zone: .local) }

  /// The same services, with another way of waiting for the lock.
  package func waiting(_ handler: @escaping LockWait.Handler) -> Workspace {
    var store = plainStore
    store.whileWaiting = handler
    return Workspace(store: store, pushesInBackground: pushesInBackground)
  }

  /// Creates a task, and with sync on waits a moment for its number.
  package func createAndNumber(_ draft: NewTask, by author: Author) throws(TransitError) -> DetailedTask {
    awaitNumber(of: try tasks.create(draft, by: author))
  }

  /// Waits a few seconds for sync to number a new task, and returns the task as it then is.
  package func awaitNumber(of created: DetailedTask) -> DetailedTask {
    guard created.task.summary.number == nil else { return created }
    var latest = created
    sync.awaitNumber {
      // The task is saved, so a failure to read it again only means that its number is not known yet.
      latest = (try? tasks.detail(.id(created.task.id))) ?? latest
      return latest.task.summary.number != nil
    }
    return latest
  }

  /// Mends a damaged store. A task that lost its number gets a new one, from the next sync if there is a remote.
  package func repairStore() throws(TransitError) -> Store.Repair? {
    guard let repair = try store.repair(published: sync.publishedEntryCount) else { return nil }
    // Settings that are damaged too may name a remote, so the tasks wait.
    if (try? DisplayIDAllocator(settings: settings).usesSharedCounter()) == false {
      try DisplayIDAllocator.numberWaitingTasks(in: store)
    }
    return repair
  }

  /// Blocks until a task has one of the statuses, here or on another machine.
  package func wait(
    for reference: TaskReference, toReach statuses: Set<Status>, until deadline: Deadline?
  ) throws(TransitError) -> DetailedTask {
    var found = try tasks.detail(reference)
    let known = Set(found.task.history.map(\.changeID))
    // A task may pass through the status between two looks, so its new history counts too.
    func isArrival(_ entry: HistoryEntry) -> Bool {
      guard case .moved(_, let status) = entry.event else { return false }
      return statuses.contains(status) && !known.contains(entry.changeID)
    }
    let arrived = try watch(WaitLimit(until: deadline)) { _ throws(TransitError) in
      found = try tasks.detail(.id(found.task.id))
      return statuses.contains(found.task.summary.status) || found.task.history.contains(where: isArrival) ? found : nil
    }
    if let arrived { return arrived }
    let task = found.task.summary
    throw .waitTimedOut(task: task.fullLabel, status: task.status, wanted: Status.allCases.filter(statuses.contains))
  }
}
