/// Parses times and days such as `yesterday`, `friday`, `7d` and `14:30`, relative to `now`.
package struct When: Sendable {
  package enum Direction: Sendable { case back, ahead }

  package static let words: [String] = ["today", "yesterday", "tomorrow"] + Day.weekdayNames.map { $0.lowercased() }

  private static let units: [Character: Int] = [
    "m": 60_000, "h": Timestamp.hour, "d": Timestamp.day, "w": 7 * Timestamp.day,
  ]

  package let now: Timestamp
  package let zone: Zone

  package init(now: Timestamp, zone: Zone) {
    self.now = now
    self.zone = zone
  }

  package var today: Day { zone.day(of: now) }

  /// Returns a heading for a day: "Today", "Yesterday" or the full date.
  package func title(of day: Day) -> String {
    guard day != zone.day(of: .unknown) else { return "No date" }
    return [today: "Today", today.adding(-1): "Yesterday"][day] ?? day.longText
  }

  /// Parses a moment. A day stands for its start. A weekday or a time of day stands for the nearest one in the given
  /// direction, which may be today.
  package func moment(_ typed: String, looking direction: Direction, field: TransitError.Field? = nil)
    throws(TransitError) -> Timestamp
  {
    let text = typed.trimmed.lowercased()
    let sign = direction == .back ? -1 : 1
    if let day = namedDay(text, sign: sign) { return zone.moment(day) }
    if let moment = Timestamp(text: text.uppercased()) { return moment }
    if let span = Self.span(text) { return now.adding(milliseconds: sign * span) }
    guard let time = Self.timeOfDay(text) else { throw .notATime(typed, field: field) }
    let moment = zone.moment(today, time: time)
    return (moment - now) * sign >= 0 ? moment : zone.moment(today.adding(sign), time: time)
  }

  package func day(_ typed: String, looking direction: Direction, field: TransitError.Field? = nil) throws(TransitError)
    -> Day
  {
    // Whole days are counted on the calendar, so that a change of the clocks cannot shift them.
    if let span = Self.span(typed.trimmed.lowercased()), span.isMultiple(of: Timestamp.day) {
      return today.adding(span / Timestamp.day * (direction == .back ? -1 : 1))
    }
    return zone.day(of: try moment(typed, looking: direction, field: field))
  }

  private func namedDay(_ text: String, sign: Int) -> Day? {
    if let day = Day(text: text) { return day.parts.year >= 1900 ? day : nil }
    if let offset = ["yesterday": -1, "today": 0, "tomorrow": 1][text] { return today.adding(offset) }
    guard text.count >= 3, let weekday = Day.weekdayNames.firstIndex(where: { $0.lowercased().hasPrefix(text) }) else {
      return nil
    }
    return today.adding(sign * ((sign * (weekday - today.weekday) + 7) % 7))
  }

  /// Parses a span such as `7d` into milliseconds. Returns nil above a hundred years, so that every resulting date can
  /// be stored.
  private static func span(_ text: String) -> Int? {
    guard let unit = text.last.flatMap({ units[$0] }), let count = number(text.dropLast()) else { return nil }
    return count <= 36_500 * Timestamp.day / unit ? count * unit : nil
  }

  /// Parses `14:30`, `9am` or `2:15pm` into milliseconds since midnight.
  private static func timeOfDay(_ text: String) -> Int? {
    let hasHalf = text.hasSuffix("am") || text.hasSuffix("pm")
    let parts = text.dropLast(hasHalf ? 2 : 0).split(separator: ":", omittingEmptySubsequences: false)
    guard parts.count == 2 ? parts[1].count == 2 : parts.count == 1 && hasHalf, var hour = number(parts[0]),
      let minute = number(parts.dropFirst().first ?? "0"), minute < 60, (hasHalf ? 1...12 : 0...23).contains(hour)
    else { return nil }
    if hasHalf { hour = hour % 12 + (text.hasSuffix("pm") ? 12 : 0) }
    return (hour * 60 + minute) * 60_000
  }

  private static func number(_ digits: Substring) -> Int? {
    digits.utf8.allSatisfy { $0 &- 48 < 10 } ? Int(digits) : nil
  }
}
