import GitKit
import SystemKit
import TransitDomain
import TransitStore

extension ReviewService {
  func summary(of code: TaskCode, files: [Diff.File]) throws -> ChangeSummary {
    var summary = ChangeSummary(version: code.version)
    summary.branch = code.source.branch
    summary.base = code.source.base?.name
    summary.commits = code.commits.own
    summary.others = code.commits.others
    summary.files = files
    summary.documents = try documents(of: code, among: files)
    summary.uncommitted = code.version.uncommitted + code.omissions.map(\.path)
    summary.hasChangedSinceHandoff = code.hasChangedSinceHandoff
    summary.warnings = code.commits.warnings + (try warnings(about: code))
    if code.source.worktree != nil, let start = code.task.work.code.start?.date {
      summary.leftOut = try IgnoredWork.paths(
        in: code.repository, since: start.milliseconds - 12, prepared: code.ownWorktree?.prepared)
    }
    do {
      let mergeability = try mergeability(of: code)
      summary.mergeability = mergeability ?? .unknown
      if mergeability == nil { summary.warnings.append(.cannotPredictMerge) }
    } catch let error as GitError {
      summary.warnings.append(.cannotTestMerge(reason: error.description))
    }
    do {
      let settings = try store.checkedSettings(of: code.project)
      summary.check = try checkState(of: code, settings)
      if summary.base == nil { summary.warnings.append(settings.base.map(CodeWarning.missingBase) ?? .noBase) }
    } catch let error as TransitError {
      summary.warnings.append(.badConfiguration(error))
    }
    return summary
  }

  /// Returns nil if git cannot predict the merge.
  func mergeability(of code: TaskCode) throws -> ChangeSummary.Mergeability? {
    guard let base = code.source.base, try code.hasChanges(),
      !code.commits.warnings.contains(.noCommonHistory(base: base.name))
    else { return .unknown }
    if try code.isMerged() { return .merged }
    if code.source.isOnBase { return .unknown }
    // Work that starts at the end of the base branch cannot conflict with it.
    if code.version.from == base.commit { return .clean }
    let start = code.commits.takesOnlyOwnChanges ? code.version.from : nil
    return try code.repository.predictConflicts(
      merging: code.snapshot(), after: start, into: base.commit, branch: base.name
    )
    .map { $0.isEmpty ? .clean : .conflicts($0) }
  }

  private func checkState(of code: TaskCode, _ settings: ProjectSettings) throws -> ChangeSummary.CheckState? {
    if let own = try checks.state(of: code.version.tree, of: code.project, settings) { return own }
    if let recorded = code.task.work.code.check, recorded.tree == code.version.tree {
      return recorded.hasPassed ? .passed(output: "") : .failed(output: "")
    }
    guard !code.task.status.isTerminal || code.task.isUnmerged else { return nil }
    guard settings.check != nil else { return .notSet }
    return code.task.work.chore == .checking && !code.hasChangedSinceHandoff ? .running : .notRun
  }

  private func warnings(about code: TaskCode) throws -> [CodeWarning] {
    let record = code.task.work.code
    var warnings: [CodeWarning] = []
    if code.task.awaitsMerge,
      let problem = try LocalRecords<PushedBranch>(in: store.places).record(of: code.task.id)?.problem
    {
      warnings.append(.pushFailed(reason: problem.lines.filter { !$0.isBlank }.joined(separator: " ")))
    }
    if case let paths = try code.committedPreparedFiles(), !paths.isEmpty {
      warnings.append(.preparedFilesCommitted(paths))
    }
    if code.lacksUncommittedFiles, record.merge == nil, let handed = record.handed {
      warnings.append(
        .uncommittedElsewhere(paths: handed.uncommitted, machine: record.place?.machine ?? "another machine"))
    }
    if code.source.worktree == nil, code.source.recorded == nil, let path = code.task.worktree,
      !FileSystem.exists(path)
    {
      warnings.append(.worktreeGone(path))
    }
    return warnings
  }
}
