import JSONKit
import SystemKit
import TransitDomain

/// What this machine knows about merges and the journal does not. Every snapshot shows tasks with it.
///
/// A command that only reads may notice that code was merged or taken out, but must not write to the journal. It saves
/// that here, and the next command that publishes moves it there.
package struct MergeFindings: Equatable, Sendable {
  package struct Finding: Equatable, Sendable {
    package let task: UUID
    /// The code and the merge state that the journal had. If it has others by now, the finding is out of date.
    package let before: CodeRecord
    package let after: CodeRecord
    /// Set if it only follows from this machine's `merge: off` for that project, and so is never published.
    package let switchedOffFor: UUID?
  }

  package private(set) var all: [UUID: Finding] = [:]

  /// A file that cannot be read counts as empty, which leaves the tasks as the journal has them.
  package init(in places: Places) {
    guard let json = try? FileSystem.contents(of: places.findings).map({ try JSON(parsing: $0) }) else { return }
    for finding in [Finding](json: json) ?? [] { all[finding.task] = finding }
  }

  package subscript(task: UUID) -> Finding? { all[task] }

  /// Changes the saved findings, one process at a time.
  package static func update(in store: Store, _ change: (inout MergeFindings) throws -> Void) throws {
    try FileLock.holding(.exclusive, onFolder: store.places.reviews, whileWaiting: store.whileWaiting) {
      let saved = MergeFindings(in: store.places)
      var findings = saved
      try change(&findings)
      guard findings != saved else { return }
      guard !findings.all.isEmpty else { return try FileSystem.remove(store.places.findings) }
      try FileSystem.replace(store.places.findings, with: Array(findings.all.values).json.line)
    }
  }

  /// Notes new facts about a task's code.
  /// - Parameter task: The task as a snapshot showed it, which is with any earlier finding.
  package mutating func add(
    _ state: CodeRecord.MergeState, handed: CodeVersion? = nil, to task: TaskSummary, isSwitchedOff: Bool = false
  ) {
    let shown = task.work.code.mergeFacts
    let before = all[task.id].flatMap { $0.after == shown ? $0.before : nil } ?? shown
    var after = CodeRecord(mergeState: state)
    after.handed = handed ?? shown.handed
    let finding = Finding(
      task: task.id, before: before, after: after, switchedOffFor: isSwitchedOff ? task.projectID : nil)
    all[task.id] = after == before ? nil : finding
  }

  package mutating func remove(where isOver: (Finding) -> Bool) { all = all.filter { !isOver($0.value) } }

  func apply(to task: inout TaskSummary) {
    guard !all.isEmpty, let finding = all[task.id], finding.before == task.work.code.mergeFacts else { return }
    task.work.code.mergeFacts = finding.after
  }
}

extension MergeFindings.Finding: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    task = try stored("task", \.task)
    before = try stored("before", \.before)
    after = try stored("after", \.after)
    switchedOffFor = try stored("switchedOffFor", \.switchedOffFor)
  }
}
