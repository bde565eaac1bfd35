/// What was finished in a period, and where the time went.
package struct Report: Sendable {
  /// Whole local days, both ends included.
  package struct Period: Equatable, Sendable {
    package static let standardDays: Int = 28

    package let first: Day
    package let last: Day

    /// Without an end it runs to `today`; without a start it covers four weeks.
    package init(since: Day?, until: Day?, today: Day) throws(TransitError) {
      last = until ?? today
      first = since ?? last.adding(1 - Self.standardDays)
      guard first <= last else { throw .badInput(.periodEndsBeforeItStarts(first: first, last: last)) }
    }

    package init(days: Int, endingOn last: Day) {
      self.last = last
      first = last.adding(1 - days)
    }
  }

  /// Lengths of time, in milliseconds.
  package struct Durations: Sendable {
    package private(set) var values: [Int] = []

    /// Adds a duration. One that is negative by up to a day counts as zero. Anything lower comes from a wrong clock and
    /// is ignored.
    mutating func add(_ value: Int) {
      if value >= -Timestamp.day { values.append(max(0, value)) }
    }

    package var mean: Int? { values.isEmpty ? nil : values.reduce(0, +) / values.count }
    package var longest: Int? { values.max() }

    package var median: Int? {
      let sorted = values.sorted()
      return sorted.isEmpty ? nil : (sorted[(sorted.count - 1) / 2] + sorted[sorted.count / 2]) / 2
    }
  }

  package struct Group: Sendable {
    package let project: Project
    package fileprivate(set) var done: [TaskSummary] = []
    package fileprivate(set) var abandoned: [TaskSummary] = []
    package fileprivate(set) var cycleTime: Durations = Durations()
  }

  package let period: Period
  package let zone: Zone
  /// From the first entry into In Progress to done, for the tasks done in the period.
  package private(set) var cycleTime: Durations = Durations()
  /// From a handoff to the next status change, for the waits that ended in the period.
  package private(set) var handoffWaits: [Status: Durations] = [:]
  /// Handoffs that were made by the end of the period and still wait.
  package private(set) var openHandoffs: Int = 0
  private var groupsByID: [UUID: Group] = [:]
  private var doneByWeek: [Day: Int] = [:]

  package init(period: Period, zone: Zone) {
    self.period = period
    self.zone = zone
  }

  /// The finished tasks grouped by project. Groups are sorted by name, and their tasks by when they were finished.
  package var groups: [Group] {
    groupsByID.values.map(\.project).byName.compactMap { project in
      guard var group = groupsByID[project.id] else { return nil }
      group.done.sort(by: Self.inFinishOrder)
      group.abandoned.sort(by: Self.inFinishOrder)
      return group
    }
  }

  package var doneCount: Int { groupsByID.values.reduce(0) { $0 + $1.done.count } }
  package var abandonedCount: Int { groupsByID.values.reduce(0) { $0 + $1.abandoned.count } }

  /// Every week that the period touches, by its Monday, with the tasks done in it.
  package var throughput: [(week: Day, done: Int)] {
    stride(from: period.first.startOfWeek.number, through: period.last.number, by: 7).map {
      (Day(number: $0), doneByWeek[Day(number: $0)] ?? 0)
    }
  }

  package var handoffWait: Durations {
    var all = Durations()
    for value in handoffWaits.values.flatMap(\.values) { all.add(value) }
    return all
  }

  /// Whether a task's history can matter to this report.
  package func concerns(_ task: TaskSummary) -> Bool {
    task.status.isHandoff || zone.day(of: max(task.standing.changed, task.finished)) >= period.first
  }

  package mutating func add(_ record: TaskRecord, in project: Project) {
    var task = record.summary
    task.description = nil
    for (step, next) in zip(record.path, record.path.dropFirst()) where step.status.isHandoff && covers(next.changed) {
      handoffWaits[step.status, default: Durations()].add(next.changed - step.changed)
    }
    if task.status.isHandoff, zone.day(of: task.standing.changed) <= period.last { openHandoffs += 1 }
    guard task.status.isTerminal, covers(task.finished) else { return }
    if task.status == .abandoned {
      groupsByID[project.id, default: Group(project: project)].abandoned.append(task)
      return
    }
    groupsByID[project.id, default: Group(project: project)].done.append(task)
    doneByWeek[zone.day(of: task.finished).startOfWeek, default: 0] += 1
    if let start = record.path.first(where: { Column($0.status) == .inProgress }) {
      cycleTime.add(task.finished - start.changed)
      groupsByID[project.id]?.cycleTime.add(task.finished - start.changed)
    }
  }

  private func covers(_ moment: Timestamp) -> Bool { (period.first...period.last).contains(zone.day(of: moment)) }

  private static func inFinishOrder(_ left: TaskSummary, _ right: TaskSummary) -> Bool {
    left.finished != right.finished ? left.finished < right.finished : TaskSummary.inNumberOrder(left, right)
  }
}
