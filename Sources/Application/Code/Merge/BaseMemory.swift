import GitKit
import SystemKit
import TransitDomain

/// How a project's base branch stood when `MergeWatch` last looked, and which tasks it did not have then.
struct BaseMemory {
  struct Entry {
    let task: UUID
    let key: String
    /// The paths that the task changes.
    let paths: [String]
  }

  let base: String
  let commits: [String]
  /// The files of git's that change whenever the branch moves.
  let files: [String]
  var stamp: String
  var entries: [UUID: Entry] = [:]

  init(_ branch: BaseBranch, in repository: Repository, _ places: Places) {
    base = branch.name
    commits = branch.commits
    files = repository.filesThatChange(withBranch: branch.name)
    stamp = Self.stamp(of: files, places)
  }

  /// Returns a text that changes with any of the files, and with the settings.
  static func stamp(of files: [String], _ places: Places) -> String {
    (files + [places.configurationFile, places.settings]).map { (try? File($0).status().fingerprint) ?? "" }.joined(
      separator: " ")
  }

  /// Returns a text that changes when a task has other code to look for.
  static func key(of task: TaskSummary) -> String { task.status.rawValue + " " + (task.work.code.handed?.tree ?? "") }

  /// Whether the branch has not moved, and all of these tasks have been looked for in it.
  func isCurrent(for waiting: [TaskSummary], _ places: Places) -> Bool {
    waiting.allSatisfy { entries[$0.id]?.key == Self.key(of: $0) } && stamp == Self.stamp(of: files, places)
  }
}

extension BaseMemory: StoredObject {
  init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    base = try stored("base", \.base)
    commits = try stored("commits", \.commits)
    files = try stored("files", \.files)
    stamp = try stored("stamp", \.stamp)
    entries = Dictionary(try stored("tasks") { Array($0.entries.values) }.map { ($0.task, $0) }) { $1 }
  }
}

extension BaseMemory.Entry: StoredObject {
  init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    task = try stored("id", \.task)
    key = try stored("key", \.key)
    paths = try stored("paths", \.paths)
  }
}
