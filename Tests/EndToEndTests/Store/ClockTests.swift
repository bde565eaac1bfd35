import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

struct ClockTests {
  @Test func oneWriteFromAClockYearsAheadSpoilsNoOtherTaskAndIsNamed() throws {
    let shift = Shared(0)
    let clock: @Sendable () -> Timestamp = { Timestamp.current().adding(milliseconds: shift.value) }
    let origin = try Origin()
    let desk = try origin.machine(now: clock)
    let laptop = try origin.machine(now: clock)
    for name in ["One", "Two"] { try desk.seed(name) }
    try converge(desk)
    shift.update { $0 = 5 * 365 * Timestamp.day }
    try desk.edit(2, TaskEdit(status: .planning))
    shift.update { $0 = 0 }
    try converge(desk, laptop)

    for name in ["Oldest", "Older"] { try desk.edit(1, TaskEdit(name: name)) }
    shift.update { $0 = 1000 }
    try laptop.edit(1, TaskEdit(name: "Newer"))
    try converge(desk, laptop)
    #expect(try desk.task(1).summary.name == "Newer")

    for (hours, status) in [(-3, Status.inProgress), (-2, .readyForReview), (0, .done)] {
      shift.update { $0 = hours * Timestamp.hour }
      try desk.edit(2, TaskEdit(status: status))
    }
    let report = try desk.workspace.tasks.report(
      Report.Period(days: 7, endingOn: Zone.utc.day(of: clock())), zone: .utc, of: TaskSearch())
    #expect([report.cycleTime, report.handoffWait].map { $0.values.map { $0 / Timestamp.hour } } == [[3], [2]])
    #expect(try desk.transit("doctor").contains(#/warning +clock .* changed T-2, at /#))
  }
}
