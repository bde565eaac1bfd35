import JSONKit
import SystemKit
import TransitDomain

/// Reads the folder of a Backlog.md project.
struct BacklogFolder {
  private static let taskFolders: [String] = ["tasks", "completed", "drafts", "archive/tasks", "archive/drafts"]
  private static let mostFiles: Int = 100_000

  private let folder: SourceFolder
  private let log: ImportLog
  private var bytesRead: Int = 0
  private var filesSeen: Int = 0

  init(_ folder: SourceFolder, log: ImportLog) {
    self.folder = folder
    self.log = log
  }

  /// Returns the folder that holds the tasks: this one, or its `backlog` subfolder. Returns nil if neither has a task.
  static func root(in folder: SourceFolder) throws(TransitError) -> SourceFolder? {
    let inner = ["backlog", ".backlog"].compactMap { folder.path(of: $0, ifItIs: .folder) }.map(SourceFolder.init)
    for candidate in inner + [folder] {
      for name in taskFolders where try candidate.names(in: name).contains(where: { $0.hasSuffix(".md") }) {
        return candidate
      }
    }
    return nil
  }

  func records() throws(TransitError) -> [SourceRecord] {
    var reader = self
    let settings = try reader.lines(of: "config.yml").flatMap { try? FrontMatter.read($0[...], firstLine: 1) }
    let milestones = try reader.milestones()
    var records: [SourceRecord] = []
    for name in Self.taskFolders {
      for var record in try reader.tasks(in: name) {
        record.fallbackProject = settings?["project_name"]?.string
        record[.milestone] = record[.milestone].map { milestones[$0.lowercased()] ?? $0 }
        record.aliases = [Self.number(record[.id])].compactMap { $0.map(String.init) }
        settleStatus(of: &record, in: name)
        records.append(record)
      }
    }
    for name in ["docs", "decisions"] where try !folder.names(in: name).isEmpty {
      log.leaveOut("the folder " + name)
    }
    listSubtasks(in: &records)
    return records
  }

  private mutating func tasks(in name: String) throws(TransitError) -> [SourceRecord] {
    if folder.has(name), folder.path(of: name, ifItIs: .folder) == nil { log.skip("link out of the folder") }
    var records: [SourceRecord] = []
    for entry in try folder.names(in: name) where !entry.hasPrefix(".") {
      let file = name + "/" + entry
      guard entry.hasSuffix(".md"), entry.lowercased() != "readme.md" else {
        log.skip("not a task file")
        continue
      }
      guard let lines = try lines(of: file) else {
        log.skip("link out of the folder, or not a regular file")
        continue
      }
      records.append(try BacklogTask(lines, file: file, log: log).record())
    }
    return records
  }

  /// Returns the titles of the milestones by their ids.
  private mutating func milestones() throws(TransitError) -> [String: String] {
    var titles: [String: String] = [:]
    for name in ["archive/milestones", "milestones"] {
      for entry in try folder.names(in: name) where entry.hasSuffix(".md") {
        guard let lines = try lines(of: name + "/" + entry), let end = FrontMatter.end(in: lines),
          let front = try? FrontMatter.read(lines[..<end], firstLine: 1), let id = front["id"]?.string
        else { continue }
        titles[id.lowercased()] = front["title"]?.string
      }
    }
    return titles
  }

  /// Returns the lines of a file, or nil if it is not a regular file inside the folder.
  private mutating func lines(of file: String) throws(TransitError) -> [String]? {
    guard let path = folder.path(of: file, ifItIs: .file) else { return nil }
    let lines: [String]
    do {
      let bytes = try ImportSource.contents(at: path)
      bytesRead += bytes.count
      lines = SourceFile.lines(of: try TextDecoding.utf8(bytes, log: log))
    } catch {
      throw .importFailed(.inFile(file, error))
    }
    filesSeen += 1
    guard filesSeen <= Self.mostFiles, bytesRead <= Limits.importBytes else {
      throw .importFailed(.folderTooLarge)
    }
    return lines
  }

  /// Sets the status of an unfinished task by the folder that it is in. An archived one counts as abandoned.
  private func settleStatus(of record: inout SourceRecord, in name: String) {
    let isFinished = record[.status].flatMap(log.status)?.isTerminal == true
    guard !isFinished, name != "tasks" else { return }
    record.status = name == "completed" ? .done : name == "drafts" ? .idea : .abandoned
    record.metadata["import.status"] = record[.status]
    record[.status] = nil
    if record.status == .abandoned { log.note("Archived tasks that were not done are imported as abandoned.") }
  }

  /// Returns an id without its prefix, which may have changed since a reference to the task was written.
  static func number(_ id: String?) -> Substring? { id?.drop { !$0.isNumber } }

  /// Adds a checklist of its subtasks to each parent. In Backlog.md a subtask is a full task, so it is also imported as
  /// one.
  private func listSubtasks(in records: inout [SourceRecord]) {
    let number = Self.number
    let children = Dictionary(grouping: records) { record in
      number(record.metadata["parent task id"])
        ?? number(record[.id]).flatMap { id in id.lastIndex(of: ".").map { id[..<$0] } }
    }
    var listed: Set<Substring> = []
    for index in records.indices {
      guard let id = number(records[index][.id]), listed.insert(id).inserted, let own = children[id] else { continue }
      let items = own.map { child in
        var item = records[index].subtask(under: "subtasks")
        item[.name] = [child[.id], child[.name]].compactMap { $0 }.joined(separator: " ")
        item.status = child.status ?? child[.status].flatMap(log.status)
        return item
      }
      records[index].adopt(items, from: "parent_task_id")
    }
  }
}
