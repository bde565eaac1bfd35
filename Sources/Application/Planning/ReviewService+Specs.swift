import GitKit
import SystemKit
import TransitDomain
import TransitStore

// A spec is read with the screen and the keys of a diff, as one file with its text and one with its steps.
extension ReviewService {
  /// The ways in which a task's spec can be shown, the most useful first.
  func specScopes(of task: TaskRecord) -> [Scope] {
    guard task.summary.spec != nil else { return [] }
    return sentBackSpec(of: task) == nil ? [.spec] : [.specSinceSendBack, .spec]
  }

  func specChanges(of found: DetailedTask, in scope: Scope, among scopes: [Scope], context: Int) throws -> Changes {
    let task = found.task.summary
    let spec = try required(task.spec, "spec")
    let projects = try store.read { try $0.projects() }
    func parts(of spec: Spec) -> [(path: String, text: String)] {
      [("spec", spec.text), ("steps", spec.stepLines(in: projects, own: task.projectID).joined(separator: "\n"))]
    }
    var shown = Diff(showing: parts(of: spec).filter { !$0.text.isEmpty })
    shown.isOfSpec = true
    try followDrafts(on: task) { shown }
    if scope == .specSinceSendBack, let earlier = sentBackSpec(of: found.task) {
      let diff = try Git.diff(
        zip(parts(of: earlier), parts(of: spec)).map { ($0.path, $0.text, $1.text) }, context: context)
      shown = Diff(counts: diff.counts, patch: diff.patch)
      shown.isOfSpec = true
    }
    try noteShown(specOf: task)
    return Changes(summary: nil, spec: spec, scopes: scopes, scope: scope, diff: shown)
  }

  /// Remembers which version of a spec the user has read. `transit approve` then takes no other.
  package func noteShown(specOf task: TaskSummary) throws {
    guard task.status == .readyForImplementation, let spec = task.planning.latest,
      try lastShownSpec(of: task.id) != spec.version
    else { return }
    try FileSystem.makeDirectory(store.places.reviews)
    try File(fileOfShownSpec(of: task.id), .replace).write(spec.version.text)
  }

  func lastShownSpec(of task: UUID) throws -> UUID? {
    try FileSystem.contents(of: fileOfShownSpec(of: task)).flatMap { UUID(text: String(decoding: $0, as: UTF8.self)) }
  }

  func forgetShownSpec(of task: UUID) throws(TransitError) {
    do { try FileSystem.remove(fileOfShownSpec(of: task)) } catch { throw TransitError(error) }
  }

  /// Returns the Markdown files of a spec that was handed over as files.
  func documents(of code: TaskCode, among files: [Diff.File]) throws -> [String: String] {
    guard code.task.status == .readyForImplementation else { return [:] }
    var documents: [String: String] = [:]
    for path in files.map(\.path).filter({ $0.lowercased().hasSuffix(".md") }).prefix(10) {
      documents[path] = try code.repository.text(of: path, in: code.version.tree, limit: Spec.byteLimit)
    }
    return documents
  }

  private func fileOfShownSpec(of task: UUID) -> String { folder(of: task) + ".spec" }

  /// The spec as it was when the user last sent it back, unless it has been approved since.
  private func sentBackSpec(of task: TaskRecord) -> Spec? {
    guard task.summary.status == .readyForImplementation else { return nil }
    let undone = task.changes.undone
    var latest: Spec?
    var sentBack: Spec?
    for change in task.changes where !task.voided.contains(change.id) {
      for case .spec(let spec) in change.taskFields { latest = spec }
      guard change.workEvent?.isVerdict == true, change.author.role == .user, !undone.contains(change.id) else {
        continue
      }
      sentBack = change.newStatus == .spec ? latest : nil
    }
    return sentBack
  }
}
