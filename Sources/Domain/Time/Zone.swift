/// A time zone, as the rule that gives its offset from UTC.
package struct Zone: Sendable {
  package static let utc: Zone = Zone { _ in 0 }

  private let secondsAhead: @Sendable (_ secondsSince1970: Int) -> Int

  package init(secondsAhead: @escaping @Sendable (Int) -> Int) { self.secondsAhead = secondsAhead }

  /// The local date, and the milliseconds that the wall clock shows.
  package func split(_ moment: Timestamp) -> (day: Day, time: Int) {
    let local = moment.milliseconds + offset(at: moment.milliseconds)
    let time = (local % Timestamp.day + Timestamp.day) % Timestamp.day
    return (Day(number: (local - time) / Timestamp.day), time)
  }

  package func day(of moment: Timestamp) -> Day { split(moment).day }

  /// Returns the moment at which the wall clock shows `time` on `day`. If a clock change repeats that time, it returns
  /// the first. If a clock change skips it, the result is later by the length of the gap.
  package func moment(_ day: Day, time: Int = 0) -> Timestamp {
    let local = day.number * Timestamp.day + time
    let offsets = [offset(at: local - Timestamp.day), offset(at: local + Timestamp.day)]
    return Timestamp(milliseconds: local - (offsets.first { offset(at: local - $0) == $0 } ?? offsets[0]))
  }

  /// Formats the local time of day, such as `10:30`.
  package func clockText(_ moment: Timestamp) -> String {
    let minutes = split(moment).time / 60_000
    return "\((minutes / 60).padded(to: 2)):\((minutes % 60).padded(to: 2))"
  }

  /// Formats the local date and time, such as `2026-02-08 10:30`.
  package func text(_ moment: Timestamp) -> String {
    moment == .unknown ? "no date" : "\(day(of: moment).text) \(clockText(moment))"
  }

  private func offset(at milliseconds: Int) -> Int { secondsAhead(milliseconds / 1000) * 1000 }
}
