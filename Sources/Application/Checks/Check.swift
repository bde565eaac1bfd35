import GitKit
import SystemKit
import TransitDomain
import TransitStore

/// Runs a project's check on one exact tree.
///
/// It runs in a fresh clone in the data folder, so neither an agent that goes on working nor a file that git ignores can
/// change the result, and the user's repository is not touched.
struct Check {
  struct Outcome {
    let hasPassed: Bool
    let output: String
  }

  private static let gitTimeLimit: Duration = .seconds(600)
  /// For how many milliseconds a result is kept.
  private static let resultLifetime: Int = 30 * Timestamp.day

  let code: TaskCode
  let settings: ProjectSettings
  let review: ReviewService

  /// Checks the files of a commit, or returns nil if the project has no check.
  ///
  /// A tree that has passed is not checked again. If another process is checking it, this waits for that result.
  /// - Parameter didStart: Runs if the check has to run, just before it does.
  func run(on commit: String, didStart: () -> Void = {}) throws -> Outcome? {
    let results = review.checks
    guard let stem = results.stem(for: try code.repository.tree(of: commit), settings) else { return nil }
    try FileSystem.makeDirectory(results.folder)
    let lock = FileLock(on: try File(stem + ".lock", .update))
    let isFirst = try lock.attempt(.exclusive)
    if !isFirst { try lock.acquire(.exclusive, within: .seconds(2 * settings.timeLimit) + Self.gitTimeLimit) }
    defer { lock.release() }
    switch try results.result(at: stem) {
    case .passed(let output): return Outcome(hasPassed: true, output: output)
    // A failure may have been bad luck, so it only counts for those who have waited for it.
    case .failed(let output) where !isFirst: return Outcome(hasPassed: false, output: output)
    default: didStart()
    }
    let outcome = try runInClone(of: commit, at: stem + ".clone")
    try results.save(output: outcome.output, hasPassed: outcome.hasPassed, at: stem)
    try removeOldResults()
    return outcome
  }

  private func runInClone(of commit: String, at folder: String) throws -> Outcome {
    try remove(folder)
    try clone(commit, to: folder)
    var variables = try review.variables(for: code.task, in: code.project)
    variables["TRANSIT_WORKTREE"] = folder
    var outcome = Outcome(hasPassed: true, output: "")
    for (name, script) in [("prepare", settings.prepare), ("check", settings.check)] where outcome.hasPassed {
      guard let script else { continue }
      let (status, output) = try UserCommand(script: script, variables: variables, folder: folder)
        .run(timeLimit: settings.timeLimit)
      let ending = status == 0 ? "" : "\n\nThe \(name) command ended with status \(status)."
      outcome = Outcome(hasPassed: status == 0, output: (output + ending).trimmed)
    }
    try remove(folder)
    return outcome
  }

  private func clone(_ commit: String, to folder: String) throws {
    let quiet = ["core.hooksPath=/dev/null", "advice.detachedHead=false"]
    _ = try Git(in: review.checks.folder, settings: quiet).output(
      ["clone", "--quiet", "--shared", "--no-checkout", "--", code.repository.sharedFolder, folder],
      timeout: Self.gitTimeLimit)
    let objectFolders = [code.repository.sharedFolder + "/objects"] + code.objectFolders
    try File(folder + "/.git/objects/info/alternates", .replace).write(objectFolders.map { $0 + "\n" }.joined())
    // Filters such as Git LFS are often set up in the repository's own configuration, which a clone does not get.
    let filters = code.repository.configuration.filter { $0.key.hasPrefix("filter.") }.map { "\($0.key)=\($0.value)" }
    let storage = ["lfs.storage=\(code.repository.sharedFolder)/lfs"]
    _ = try Git(in: folder, settings: quiet + filters + storage, variables: Git.noPrompts)
      .output(["checkout", "--quiet", "--detach", commit], timeout: Self.gitTimeLimit)
  }

  /// Some build tools leave read-only folders behind.
  private func remove(_ folder: String) throws {
    guard FileSystem.exists(folder) else { return }
    _ = try ChildProcess(["chmod", "-R", "u+rwX", "--", folder]).run(timeout: Self.gitTimeLimit)
    try FileSystem.remove(folder)
  }

  private func removeOldResults() throws {
    let oldest = review.store.now().milliseconds - Self.resultLifetime
    for path in try FileSystem.names(in: review.checks.folder).map({ review.checks.folder + "/" + $0 })
    where !path.hasSuffix(".lock") && FileSystem.modificationTime(of: path) ?? .max < oldest {
      try remove(path)
    }
  }
}
