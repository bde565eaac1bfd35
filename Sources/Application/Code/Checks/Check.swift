import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// Runs a project's check on one exact tree.
///
/// It runs in a temporary worktree, so neither an agent that goes on working nor a file that git ignores can change the
/// result. One check runs at a time on a machine, and its time limit starts with its turn.
struct Check {
  struct Outcome {
    let hasPassed: Bool
    let output: String
  }

  let code: TaskCode
  /// The user's own checkout of the repository.
  let checkout: Repository
  let settings: ProjectSettings
  let review: ReviewService

  /// Checks the files of a commit of this code. Returns nil if the project has no check.
  /// - Parameter didStart: Runs if the check has to run, before it waits for its turn.
  func run(on commit: String, didStart: () -> Void = {}) throws -> Outcome? {
    try outcome(for: code.repository.tree(of: commit), didStart: didStart) {
      try code.copy(commit, to: checkout)
      return try review.withTemporaryWorktree(of: checkout, at: commit) {
        try prepareAndCheck(in: $0, isPrepared: false)
      }
    }
  }

  /// Checks what has been committed in a temporary worktree. Returns nil if the project has no check.
  func run(in worktree: TemporaryWorktree, isPrepared: Bool, didStart: () -> Void) throws -> Outcome? {
    try outcome(for: worktree.stagedTree(), didStart: didStart) {
      try prepareAndCheck(in: worktree, isPrepared: isPrepared)
    }
  }

  /// Completes a temporary worktree with its submodules, and runs `prepare` in it.
  func prepare(_ worktree: TemporaryWorktree) throws -> Outcome {
    do { try worktree.addSubmodules(from: code.folders(besides: checkout)) } catch let error as GitError {
      return Outcome(hasPassed: false, output: error.words + "\n\nA submodule could not be checked out.")
    }
    return try run(settings.prepare, named: "prepare", in: worktree)
  }

  private func prepareAndCheck(in worktree: TemporaryWorktree, isPrepared: Bool) throws -> Outcome {
    if !isPrepared, case let prepared = try prepare(worktree), !prepared.hasPassed { return prepared }
    return try run(settings.check, named: "check", in: worktree)
  }

  private func run(_ script: String?, named name: String, in worktree: TemporaryWorktree) throws -> Outcome {
    guard let script else { return Outcome(hasPassed: true, output: "") }
    var variables = try review.variables(for: code.task, in: code.project)
    variables["TRANSIT_WORKTREE"] = worktree.path
    variables["TRANSIT_PORT"] = String(review.ports.firstOfChecks)
    let (status, output) = try UserCommand(stoppingAtFailure: script, variables: variables, folder: worktree.path)
      .run(timeLimit: settings.timeLimit)
    let ending = status == 0 ? "" : "\n\nThe \(name) command ended with status \(status)."
    return Outcome(hasPassed: status == 0, output: (output + ending).trimmed)
  }

  /// A tree that has passed is not checked again. If another process is checking it, this waits for that result.
  private func outcome(for tree: String, didStart: () -> Void, running check: () throws -> Outcome) throws -> Outcome? {
    let results = review.checks
    guard let stem = results.stem(for: tree, of: code.project, settings) else { return nil }
    try FileSystem.makeDirectory(results.folder)
    let lock = FileLock(on: try File(stem + ".lock", .update))
    let earlierFailure = FileFacts(of: stem + ".failed")
    var hasWaited = false
    try lock.acquire {
      hasWaited = true
      didStart()
    }
    defer { lock.release() }
    switch try results.result(at: stem) {
    case .passed(let output): return Outcome(hasPassed: true, output: output)
    // A failure may have been bad luck, so it only counts for those who have waited for it.
    case .failed(let output) where FileFacts(of: stem + ".failed") != earlierFailure:
      return Outcome(hasPassed: false, output: output)
    default: if !hasWaited { didStart() }
    }
    let turn = FileLock(on: try File(results.folder))
    try turn.acquire()
    defer { turn.release() }
    let outcome = try check()
    try results.save(output: outcome.output, hasPassed: outcome.hasPassed, at: stem)
    try results.removeOld(at: review.store.now())
    return outcome
  }
}

extension ReviewService {
  func withTemporaryWorktree<Value>(
    of checkout: Repository, at commit: String, _ body: (TemporaryWorktree) throws -> Value
  )
    throws -> Value
  {
    try TemporaryWorktree.with(checkout, at: commit, in: store.places.temporary, body)
  }
}
