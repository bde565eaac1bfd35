import GitKit
import JSONKit
import SystemKit
import TransitDomain

/// How a project's base branch stood when `MergeWatch` last looked, and which tasks it did not have then.
struct BaseMemory {
  struct Entry {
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

extension BaseMemory {
  init(json: JSON) {
    base = json["base"].string ?? ""
    commits = json["commits"].strings
    files = json["files"].strings
    stamp = json["stamp"].string ?? ""
    for entry in json["tasks"].array ?? [] {
      guard let id = entry["id"].uuid, let key = entry["key"].string else { continue }
      entries[id] = Entry(key: key, paths: entry["paths"].strings)
    }
  }

  var json: JSON {
    let tasks = entries.map { id, entry -> JSON in
      ["id": JSON(id), "key": .string(entry.key), "paths": JSON(entry.paths)]
    }
    return [
      "base": .string(base), "commits": JSON(commits), "files": JSON(files), "stamp": .string(stamp),
      "tasks": .array(tasks),
    ]
  }
}
