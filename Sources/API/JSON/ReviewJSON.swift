import JSONKit
import TransitApplication
import TransitDomain

/// A task's code as scripts see it.
package enum ReviewJSON {
  package static let diff: Shape<ChangeSummary> = Shape([
    .optionalText("base") { $0.base },
    .optionalText("branch") { $0.branch },
    .text("commit") { $0.version.commit },
    .array("files") { $0.files.map(file.json) },
    .array("uncommitted") { $0.uncommitted.map(JSON.string) },
    .array("leftOut") { $0.leftOut.map(JSON.string) },
    .array("conflicts") { $0.conflicts.map(JSON.string) },
    .integer("otherCommits") { $0.otherCommitCount },
    .flag("changedSinceHandoff") { $0.hasChangedSinceHandoff },
    .flag("merged") { $0.mergeability == .merged },
    .optionalText("check") { summary in
      switch summary.check {
      case .running: "running"
      case .passed: "passed"
      case .failed: "failed"
      case .notRun, .notSet, nil: nil
      }
    },
    .optionalText("checkOutput") { $0.check?.output },
    .array("warnings") { $0.warnings.map { .string($0.message) } },
  ])

  package static let merge: Shape<MergeOutcome> = Shape([
    .optionalInteger("displayId") { $0.task.number },
    .text("taskId") { $0.task.id.text },
    .text("status") { $0.task.status.rawValue },
    .text("base") { $0.base },
    .flag("merged") { $0.task.work.code.merge != nil },
    .optionalText("commit") {
      if case .reverted(let commit) = $0.kind { commit } else { $0.task.work.code.merge?.commit }
    },
    Shape.Member("pullRequest", type: ["object", "null"]) { pullRequest(of: $0.task) },
    .array("committed") { $0.committed.map(JSON.string) },
    .optionalText("movedTo") { $0.cleanUp?.moved?.folder },
    .optionalText("keptWorktree") { $0.cleanUp?.keptWorktree?.path },
  ])

  package static let kept: Shape<(item: KeptItem, isRemoved: Bool)> = Shape([
    .optionalInteger("displayId") { $0.item.listed.task.number },
    .text("taskId") { $0.item.listed.task.id.text },
    .text("kind") { $0.item.kind.rawValue },
    .text("name") { $0.item.name },
    .optionalInteger("bytes") { $0.item.size },
    .text("reason") { $0.item.reason },
    .flag("removed") { $0.isRemoved },
  ])

  static func pullRequest(of task: TaskSummary) -> JSON {
    task.pullRequest.map { ["number": .int($0.number), "url": .string($0.url), "state": .string($0.state.rawValue)] }
      ?? .null
  }

  private static let file: Shape<Diff.File> = Shape([
    .text("path") { $0.path }, .integer("added") { $0.added }, .integer("removed") { $0.removed },
  ])
}
