import Synchronization
import SystemKit
import TransitApplication
import TransitDomain

/// Runs jobs on background threads, and posts their results to the board's mailbox.
final class Worker: Sendable {
  private final class LockWaitLimit: Sendable {
    /// When to stop waiting for the lock. It is nil while the board is open, so a job waits for as long as it takes.
    let deadline: Mutex<Deadline?> = Mutex(nil)
  }

  let mailbox: Mailbox<Event>
  private let workspace: Workspace
  private let lockWaitLimit: LockWaitLimit = LockWaitLimit()

  init(workspace: Workspace) throws {
    let mailbox = try Mailbox<Event>()
    self.mailbox = mailbox
    self.workspace = workspace.waiting { [lockWaitLimit] wait in
      if wait.hasJustPassed(.milliseconds(250)) { mailbox.post(.storeIsBusy(holder: wait.holder)) }
      return lockWaitLimit.deadline.withLock { $0?.hasPassed != true }
    }
  }

  func run(_ job: Job) {
    start(orElse: { .response(Response(jobID: job.id, result: .failure($0), data: nil)) }) { [workspace] in
      .response(job.run(on: workspace))
    }
  }

  /// Runs `work` on a new thread and posts the event that it returns. If it throws, `failure` makes the event.
  func start(
    orElse failure: @escaping @Sendable (TransitError) -> Event, _ work: @escaping @Sendable () throws -> Event
  ) {
    do {
      try BackgroundThread.start { [mailbox] in
        do { mailbox.post(try work()) } catch { mailbox.post(failure(TransitError(error))) }
      }
    } catch {
      mailbox.post(failure(TransitError(error)))
    }
  }

  func stopWaitingForLock(after grace: Duration) { lockWaitLimit.deadline.withLock { $0 = Deadline(after: grace) } }
}
