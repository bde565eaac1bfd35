import JSONKit
import SystemKit
import TransitDomain

/// Recovers the readable entries of a damaged journal, and notes what was lost.
struct JournalRecovery {
  private(set) var entries: [JournalEntry] = []
  private(set) var notes: [String] = []

  /// Reads the entries of a damaged journal. An unfinished transaction at its end is dropped.
  /// - Parameter published: How many of the first entries a remote holds.
  init(_ bytes: [UInt8], acknowledged head: IndexHead?, published: Int) {
    var number: Int = 0
    var committed: Int = 0
    var sequences: Set<Int> = []
    (bytes + [0x0A]).withUnsafeBufferPointer { all in
      _ = all.forEachLine { line, offset in
        number += 1
        for piece in Self.pieces(of: line) {
          if let entry = try? JournalEntry(json: SealedLine.open(piece)) {
            guard sequences.insert(entry.sequence).inserted else { continue }
            add(entry.change, isPulled: entry.isPulled)
            if !JournalEntry.continues(piece) || offset < head?.journalSize ?? .max { committed = entries.count }
          } else if number > 1 || piece.starts(with: SealedLine.opening) {
            keepIfReadable(piece, line: number, published: published)
            committed = entries.count
          }
        }
      }
    }
    entries.removeLast(entries.count - committed)
    let lost = max(head?.entryCount ?? 0, sequences.max() ?? 0) - entries.count
    if lost > 0 {
      notes.append("Could not read \(lost.counting("change")). A sync brings back any that the remote holds.")
    }
  }

  /// Restores from the cache what the lost lines had set, and creates a project for tasks that have lost theirs.
  mutating func fillGaps(from cache: Index?, at now: Timestamp) {
    var cached: [UUID: TaskSummary] = [:]
    // If the cache is damaged too, use the rows before the damage.
    func keep(_ line: BorrowedBytes) throws {
      if let task = try IndexRow.summary(in: line) { cached[task.id] = task }
    }
    try? cache?.forEachLiveLine(keep)
    try? cache?.forEachFinishedLine(keep)
    let changes = Dictionary(grouping: entries.map(\.change), by: \.subject)
    var projects: Set<UUID> = []
    let fallbackProject = UUID()
    for id in Set(entries.compactMap(\.change.taskID)).union(cached.keys).sorted() {
      let own = changes[.task(id)] ?? []
      let found = TaskRecord(id: id, changes: own)?.summary
      let latest = own.map(\.clock).max() ?? 0
      let known = latest <= cache?.head.clock ?? 0 ? cached[id] : nil
      let task = known ?? found ?? Self.placeholder(for: id, surviving: own, fallbackProject: fallbackProject, at: now)
      projects.insert(task.projectID)
      let lost = task.fields.filter { found?.fields.contains($0) != true }
      guard !lost.isEmpty else { continue }
      let releases = known == nil ? [] : own.numberGrants.filter { $0.number != task.number }.map(\.changeID)
      let groups = known == nil ? [0: lost] : Self.clocks(for: lost, among: own.inMergeOrder)
      for (index, group) in groups.sorted(by: { $0.key < $1.key }).enumerated() {
        add(
          Change(
            clock: group.key, date: now, author: .repair, content: .task(id, group.value),
            revokedGrants: index == 0 ? releases : []))
      }
      notes.append(
        known == nil
          ? "Task \(id.text) lost the record of its creation, and is now called \(task.name.quoted)."
          : "\(task.fullLabel) got its \(lost.map(\.title).joined(separator: ", ")) back from the cache.")
    }
    for id in projects where Project(id: id, changes: changes[.project(id)] ?? []) == nil {
      let project = Project(
        id: id, name: "Recovered \(id.text.prefix(8))", description: "Made by a repair.",
        color: ProjectColor.palette[0])
      add(Change(clock: 0, date: now, author: .repair, content: .project(id, project.fields)))
      notes.append("Tasks whose project was lost are now in \(project.name.quoted).")
    }
  }

  /// Groups lost fields by the clock to restore them with, which is the lowest that sorts after their surviving
  /// changes. So the original change wins if a sync brings it back, and so does anything that another machine wrote
  /// since.
  private static func clocks(for lost: [TaskField], among surviving: [Change]) -> [Int: [TaskField]] {
    let start = surviving.first(where: \.createsTask).map { $0.clock + 1 }
    var groups: [Int: [TaskField]] = [:]
    for field in lost {
      // Any change can affect the agent's work state, so that field goes after all of them.
      let last = surviving.last { field.kind == .work || $0.taskFields.contains { $0.key == field.key } }
      let isLeft = last?.taskFields.contains(field) == true
      if !isLeft || start != nil { groups[last.map { $0.clock + 1 } ?? start ?? 0, default: []].append(field) }
      // If the creating change is lost, the first change must give the task a name and a project.
      if start == nil, last != nil, [.name, .project].contains(field.kind) { groups[0, default: []].append(field) }
    }
    return groups
  }

  /// Makes a placeholder for a task whose creating change is lost. It takes the last name and project in `surviving`.
  private static func placeholder(for id: UUID, surviving: [Change], fallbackProject: UUID, at now: Timestamp)
    -> TaskSummary
  {
    var task = TaskSummary(id: id, name: "Recovered task", projectID: fallbackProject, created: now)
    for field in surviving.inMergeOrder.flatMap(\.taskFields) {
      if case .name(let name) = field { task.name = name }
      if case .project(let project) = field { task.projectID = project }
    }
    return task
  }

  private mutating func add(_ change: Change, isPulled: Bool = false) {
    entries.append(JournalEntry(sequence: entries.count + 1, change: change, isPulled: isPulled))
  }

  /// Keeps a line that fails its checksum but still parses, as one that was edited by hand does. The change gets a new
  /// id, because other machines may hold the original.
  private mutating func keepIfReadable(_ piece: BorrowedBytes, line: Int, published: Int) {
    guard let entry = try? JournalEntry(json: JSON(parsing: piece)), entry.change.flaw == nil else {
      return notes.append("Line \(line) is unreadable, and was left out.")
    }
    guard entry.sequence > published, !(entry.isPulled && published > 0) else {
      return notes.append("Line \(line) does not match its checksum, and was left out: the remote has the original.")
    }
    add(entry.change.restamped(clock: max(0, entry.change.clock - 1)))
    notes.append("Line \(line) does not match its checksum, and was kept as it reads.")
  }

  /// Splits a line into its records. There are several if damage has destroyed a newline.
  private static func pieces(of line: BorrowedBytes) -> [BorrowedBytes] {
    guard !line.isEmpty, !SealedLine.isIntact(line) else { return line.isEmpty ? [] : [line] }
    let starts = [0] + line.indices.dropFirst().filter { line[$0...].starts(with: SealedLine.opening) }
    return zip(starts, starts.dropFirst() + [line.count]).map { start, end in
      let shorter = BorrowedBytes(rebasing: line[start..<end - 1])
      return SealedLine.isIntact(shorter) ? shorter : BorrowedBytes(rebasing: line[start..<end])
    }
  }
}
