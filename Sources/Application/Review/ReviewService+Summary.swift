import GitKit
import SystemKit
import TransitDomain
import TransitStore

extension ReviewService {
  /// The milliseconds after a handoff in which its check counts as running even if it has not begun.
  private static let checkStartTime: Int = 3000

  func summary(of code: TaskCode, files: [Diff.File]) throws -> ChangeSummary {
    var summary = ChangeSummary(version: code.version)
    summary.branch = code.source.branch
    summary.base = code.source.base?.name
    summary.commits = code.commits.own
    summary.others = code.commits.others
    summary.files = files
    summary.uncommitted = code.version.uncommitted + code.omissions.filter { $0.reason != .filtered }.map(\.path)
    summary.hasChangedSinceHandoff = code.hasChangedSinceHandoff
    summary.warnings = code.commits.warnings + warnings(about: code)
    do {
      summary.mergeability = try mergeability(of: code)
    } catch TransitError.cannotMerge(.oldGit) {
      summary.warnings.append(.oldGit)
    } catch let error as GitError {
      summary.warnings.append(.cannotTestMerge(reason: error.description))
    }
    do {
      let settings = try store.settings(of: code.project)
      summary.check = try checkState(of: code, settings)
      if summary.base == nil { summary.warnings.append(settings.base.map(CodeWarning.missingBase) ?? .noBase) }
    } catch let error as TransitError {
      summary.warnings.append(.badConfiguration(error))
    }
    return summary
  }

  private func mergeability(of code: TaskCode) throws -> ChangeSummary.Mergeability {
    guard let base = code.source.base, try code.hasChanges(),
      !code.commits.warnings.contains(.noCommonHistory(base: base.name))
    else { return .unknown }
    if try code.isMerged() { return .merged }
    if code.source.isOnBase { return .unknown }
    // Work that starts at the end of the base branch cannot conflict with it.
    if code.version.from == base.commit { return .clean }
    let conflicts = try code.merge(code.snapshot(), into: base.commit).conflicts
    return conflicts.isEmpty ? .clean : .conflicts(conflicts)
  }

  private func checkState(of code: TaskCode, _ settings: ProjectSettings) throws -> ChangeSummary.CheckState? {
    if let own = try checks.state(of: code.version.tree, settings) { return own }
    if let recorded = code.task.work.code.check, recorded.tree == code.version.tree {
      return recorded.hasPassed ? .passed(output: "") : .failed(output: "")
    }
    guard settings.check != nil, !code.task.status.isTerminal else { return nil }
    // The check's process takes a moment to start, and nothing would tell an open review when it has.
    let age = code.task.work.handoff.map { store.now() - $0.since } ?? .max
    let isStarting =
      abs(age) < Self.checkStartTime && code.task.work.code.current == code.version && code.source.worktree != nil
    return isStarting ? .running : .notRun
  }

  private func warnings(about code: TaskCode) -> [CodeWarning] {
    let record = code.task.work.code
    var warnings = record.current == nil ? [] : record.pushProblem.map { [CodeWarning.pushFailed(reason: $0)] } ?? []
    if code.lacksUncommittedFiles, record.merge == nil, let handed = record.handed {
      warnings.append(
        .uncommittedElsewhere(paths: handed.uncommitted, machine: record.place?.machine ?? "another machine"))
    }
    if code.source.worktree == nil, code.source.recorded == nil, let path = code.task.metadata["git.worktree"],
      !FileSystem.exists(path)
    {
      warnings.append(.worktreeGone(path))
    }
    return warnings
  }
}
