import Testing
import TransitDomain
import TransitSync

struct SyncScheduleTests {
  /// The seconds at which a machine pushes that writes every `gap` seconds, where a push takes half a second.
  private func pushes(gap: Int, needsImmediatePush: Bool) -> [Int] {
    var log = PushLog()
    var isWaiting = false
    return (0..<300).filter { second in
      let now = noon.adding(milliseconds: second * 1000)
      isWaiting = isWaiting || second.isMultiple(of: gap)
      var schedule = SyncSchedule(at: now)
      schedule.pushes = log
      guard isWaiting, schedule.nextPush(needsImmediatePush: needsImmediatePush) <= now else { return false }
      log.note(from: now, to: now.adding(milliseconds: 500), isRoutine: !needsImmediatePush)
      isWaiting = false
      return true
    }
  }

  @Test(arguments: [1, 2, 5, 9, 13, 17]) func burstsMakeSixPushesAMinuteAtMost(gap: Int) {
    let seconds = pushes(gap: gap, needsImmediatePush: false)
    #expect(seconds.starts(with: [0, gap]))
    #expect(seconds.allSatisfy { start in seconds.count { (start..<start + 60).contains($0) } <= 5 })
    #expect(zip(seconds, seconds.dropFirst()).allSatisfy { $1 - $0 <= 17 })
  }

  @Test func pressingPushesGoAtOnceAndLeaveABreakForOthers() {
    #expect(pushes(gap: 1, needsImmediatePush: true).starts(with: Array(0...20) + [26, 27]))
    #expect(pushes(gap: 7, needsImmediatePush: true) == Array(stride(from: 0, to: 300, by: 7)))
  }

  @Test func checksSlowDownWhenNobodyIsThere() {
    var schedule = SyncSchedule(at: noon)
    schedule.attempted = noon
    #expect(
      [9, 10].map { schedule.nextCheck(lastActivity: noon.adding(milliseconds: -$0 * 60_000)) - noon } == [
        7000, 65_000,
      ])
    schedule.attempted = noon.adding(hours: 1)
    #expect(schedule.nextCheck(lastActivity: noon) == noon)
  }

  @Test func theMonitorBacksOffWithinThePromisedTime() {
    func pauses(after kind: SyncFailure.Kind, _ next: (SyncSchedule) -> Timestamp) -> [Int] {
      [1, 2, 3, 99].map { count in
        var schedule = SyncSchedule(at: noon)
        schedule.backoffs = [SyncSchedule.Backoff(kind, count: count, at: noon)]
        return (next(schedule) - noon) / 1000
      }
    }
    #expect(pauses(after: .offline) { $0.nextCheck(lastActivity: noon) } == [2, 4, 8, 8])
    #expect(pauses(after: .barred) { $0.nextCheck(lastActivity: noon) } == [15, 60, 240, 300])
    #expect(pauses(after: .barred) { $0.nextPush(needsImmediatePush: true) } == [15, 60, 240, 300])
  }
}
