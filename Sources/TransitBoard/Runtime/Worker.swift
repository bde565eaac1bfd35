import Synchronization
import SystemKit
import TransitCore
import TransitStore
import TransitWorkspace

/// Runs jobs away from the board's thread, and posts what came of them.
final class Worker: Sendable {
  private final class Patience: Sendable {
    /// When to stop waiting for the lock. While the board is open, it waits for as long as it takes.
    let deadline: Mutex<Deadline?> = Mutex(nil)
  }

  let mailbox: Mailbox<Event>
  private let workspace: Workspace
  private let patience: Patience = Patience()

  init(workspace: Workspace) throws {
    let mailbox = try Mailbox<Event>()
    self.mailbox = mailbox
    self.workspace = workspace.waiting { [patience] wait in
      if wait.hasJustPassed(.milliseconds(250)) { mailbox.post(.storeIsBusy(holder: wait.holder)) }
      if patience.deadline.withLock({ $0?.hasPassed == true }) { try wait.giveUp() }
    }
  }

  func run(_ job: Job) {
    do { try start { [workspace] in .response(job.run(on: workspace)) } } catch {
      mailbox.post(.response(Response(jobID: job.id, result: .failure(TransitError(error)), data: nil)))
    }
  }

  func start(_ work: @escaping @Sendable () -> Event) throws(SystemError) {
    try BackgroundThread.start { [mailbox] in mailbox.post(work()) }
  }

  func stopWaitingForLock(after grace: Duration) { patience.deadline.withLock { $0 = Deadline(after: grace) } }
}
