import GitKit
import SystemKit
import TransitDomain

/// Makes a new worktree ready to try: it copies the included files, and runs the project's `prepare` command.
struct WorktreeSetUp {
  let task: TaskSummary
  let project: Project
  let settings: ProjectSettings
  let checkout: Repository
  let review: ReviewService

  /// It does nothing in a worktree that it has succeeded in before.
  func run(in made: TaskWorktree, saying say: (String) -> Void) throws {
    guard !made.isPrepared else { return }
    var worktree = made
    let included = try IncludedFiles(in: checkout)
    guard settings.prepare != nil || !included.isEmpty else {
      return try review.worktrees.complete(&worktree, of: task.id)
    }
    let files = try required(Repository(worktreeAt: made.path), "the worktree " + made.path)
    // If an agent has worked here before, its files stay its own.
    let before = try PreparedFiles(in: files, besides: made.prepared)
    let result = Result {
      // If git has all that it needs, `prepare` gets the files. If not, git is asked again afterwards.
      let isComplete = (try? review.worktrees.complete(&worktree, of: task.id)) != nil
      if isComplete { try included.copy(to: made.path) }
      try prepare(worktree, say)
      guard !isComplete else { return }
      try review.worktrees.complete(&worktree, of: task.id)
      try included.copy(to: made.path)
    }
    if case .success = result { worktree.isPrepared = true }
    worktree.prepared = try PreparedFiles(in: files, besides: before)
    try review.worktrees.records.save(worktree, of: task.id)
    try result.get()
  }

  private func prepare(_ worktree: TaskWorktree, _ say: (String) -> Void) throws {
    guard let script = settings.prepare else { return }
    say("Running the prepare command.")
    let variables = try review.variables(for: task, in: project, at: worktree)
    let result = try UserCommand(stoppingAtFailure: script, variables: variables, folder: worktree.path).run(
      timeLimit: settings.timeLimit)
    guard result.status == 0 else {
      throw TransitError.cannotStart(.prepareFailed(status: result.status, output: result.output))
    }
  }
}
