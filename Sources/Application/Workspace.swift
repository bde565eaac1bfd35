import SystemKit
import TransitDomain
import TransitStore
import TransitSync

/// Everything that a front end can do with one data folder.
///
/// Each service has one method for each use case. A method that writes takes the `Actor`, and is one transaction.
/// Front ends never see the store or sync themselves. For example:
///
///     let workspace = Workspace(home: nil)
///     try workspace.tasks.update(.number(42), TaskEdit(status: .done), by: workspace.actor())
package final class Workspace: Sendable {
  /// Called again and again while another process holds the store's lock. It returns false to give up.
  package typealias LockWaitHandler = @Sendable (LockWait) -> Bool

  /// How long a command waits for the store's lock.
  package static let lockWaitLimit: Duration = Store.lockWaitLimit

  package let tasks: TaskService
  package let projects: ProjectService
  package let agents: AgentService
  package let inbox: InboxService
  package let hooks: HookService
  package let starter: StartService
  package var queue: QueueControl { QueueControl(starter: starter) }
  package var shells: ShellService { ShellService(tasks: tasks, review: review) }
  package let notifier: Notifier
  package let review: ReviewService
  package let handoffs: HandoffService
  package let merges: MergeService
  package var pullRequests: PullRequestService { merges.pullRequests }
  package let mergeJobs: MergeJobs
  package let cleanUp: CleanUpService
  package let worktrees: TaskWorktrees
  package let transfer: TransferService
  package let settings: SettingsService
  package let sync: SyncControl
  package let repair: RepairService
  package let userName: String

  let store: Store
  private let pushesInBackground: Bool

  /// Opens the data folder `home`, or the default one if it is nil.
  package convenience init(home: String?) {
    self.init(store: Store(places: Places(home: home)), pushesInBackground: true)
  }

  /// - Parameter pushesInBackground: Whether each write starts a sync. Only the `transit` program itself can do that.
  package init(store given: Store, pushesInBackground: Bool, userName: String = Environment.loginName) {
    var store = given.with(didWrite: {})
    var syncService = SyncService(store: store)
    store = store.with(lastPull: { [syncService] in syncService.lastPull })
    let notifier = Notifier(store: store, sync: syncService)
    if pushesInBackground {
      syncService = SyncService(store: given.with(didWrite: {}), didRunRound: notifier.start)
      store = store.with(didWrite: { [syncService] in
        syncService.syncInBackground()
        notifier.start()
      })
    }
    self.notifier = notifier
    self.store = store
    self.pushesInBackground = pushesInBackground
    let numbers = DisplayIDAllocator(settings: syncService.settings)
    projects = ProjectService(store: store)
    review = ReviewService(store: store)
    tasks = TaskService(
      transactions: TransactionRunner(store: store, sync: syncService), numbers: numbers,
      recorder: CodeRecorder(review: review, projects: projects),
      didHandOver: { [store, syncService] task, project, chore in
        if pushesInBackground {
          HandoffService.start(for: task, in: project, as: chore, store: store, sync: syncService)
        }
      })
    self.userName = userName
    inbox = InboxService(tasks: tasks, review: review)
    worktrees = review.worktrees
    cleanUp = CleanUpService(tasks: tasks, review: review, sync: pushesInBackground ? syncService : nil)
    merges = MergeService(tasks: tasks, review: review, cleanUp: cleanUp)
    mergeJobs = MergeJobs(merges: merges, sync: cleanUp.sync)
    handoffs = HandoffService(tasks: tasks, review: review)
    agents = AgentService(tasks: tasks, projects: projects)
    hooks = HookService(agents: agents)
    starter = StartService(agents: agents, review: review, cleanUp: cleanUp)
    transfer = TransferService(store: store, numbers: numbers)
    settings = SettingsService(store: store)
    sync = SyncControl(service: syncService, projects: projects, mergeWatch: tasks.mergeWatch)
    repair = RepairService(store: store, sync: syncService)
  }

  package var places: Places { store.places }
  package var now: Timestamp { store.now() }
  /// Reads times and days, such as "yesterday", from the present moment.
  package var when: When { When(now: now, zone: .local) }

  /// Starts watching for writes by any process, and for agents' servers that end.
  package func watch() -> DirectoryWatcher { store.watch() }

  /// Returns a copy of the workspace that calls `keepsWaiting` while it waits for the store's lock.
  package func waiting(_ keepsWaiting: @escaping LockWaitHandler) -> Workspace {
    let store = store.with(whileWaiting: { wait in
      if !keepsWaiting(wait) { try wait.giveUp() }
    })
    return Workspace(store: store, pushesInBackground: pushesInBackground, userName: userName)
  }
}
