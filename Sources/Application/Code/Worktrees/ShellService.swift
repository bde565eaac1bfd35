import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// Lets the user work on a task in its worktree.
package struct ShellService: Sendable {
  let tasks: TaskService
  let review: ReviewService

  /// The command that opens a shell on a task, for a front end that cannot give its own process to that.
  package func command(for task: TaskSummary) -> [String] { tasks.store.places.ownCommand(["shell", task.id.text]) }

  /// Makes the task's worktree if it has none, and returns a program that is ready to run there.
  /// - Parameter command: If it is empty, the program is the user's shell.
  package func program(_ command: [String], on reference: TaskReference, by actor: Actor, saying say: (String) -> Void)
    throws
    -> (program: ChildProcess, folder: String)
  {
    let found = try tasks.detail(reference).listed
    var task = found.task
    let made = try review.worktrees.records.record(of: task.id)
    if try review.worktree(of: task) == nil || made?.isHalfMade == true || isOnBase(found) {
      try actor.checkIsNoAgent(to: "make a worktree")
      guard !task.isClosed || task.isUnmerged else { throw TransitError.cannotStart(.finished(task: task.fullLabel)) }
      let place = try WorktreePlan.carryOut(for: found, review: review, saying: say)
      place.notice.map(say)
      task = try tasks.store.write { transaction in
        let gate = try TaskGate(transaction.snapshot.resolve(.id(task.id)), by: actor, writer: TaskWriter(transaction))
        return try gate.pass(place.write(through: gate, in: tasks.store.places), as: .edit).after.summary
      }
    }
    let folder = try required(review.worktree(of: task), "the worktree of " + task.fullLabel)
    var variables = try review.variables(for: task, in: found.project)
    variables.merge(try review.variablesThatHidePreparedFiles(of: task.id)) { $1 }
    variables["PWD"] = folder
    let arguments = command.isEmpty ? [Environment["SHELL"] ?? "sh"] : command
    return (
      ChildProcess(arguments, environment: GitEnvironment.inherited.merging(variables) { $1 }, in: folder), folder
    )
  }

  /// A claim from the user's own checkout records that folder, where commits would land on the base branch unreviewed.
  private func isOnBase(_ found: ListedTask) throws -> Bool {
    guard let repository = try review.worktree(of: found.task).flatMap({ try Repository(worktreeAt: $0) }) else {
      return false
    }
    let branches = try Branches(of: repository)
    let base = BaseBranch(among: branches, try review.store.settings(of: found.project))
    return base != nil && branches.current == base?.name
  }
}

extension Places {
  /// Returns the command that runs this program on the same data folder.
  func ownCommand(_ arguments: [String]) -> [String] {
    [Environment.programPath] + (home.map { ["--home", $0] } ?? []) + arguments
  }
}
