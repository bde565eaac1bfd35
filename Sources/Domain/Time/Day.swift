/// A date in the Gregorian calendar, in no particular time zone.
package struct Day: Comparable, Hashable, Sendable {
  package static let monthNames: [String] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
  ]
  package static let weekdayNames: [String] = [
    "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday",
  ]

  /// Days since 1970-01-01.
  package let number: Int

  package init(number: Int) { self.number = number }

  /// Returns nil if the date does not exist.
  package init?(year: Int, month: Int, day: Int) {
    guard (1...9999).contains(year), (1...12).contains(month), (1...31).contains(day) else { return nil }
    // Years that start in March put the leap day last.
    let shifted = month > 2 ? year : year - 1
    number =
      shifted * 365 + shifted / 4 - shifted / 100 + shifted / 400 + (153 * ((month + 9) % 12) + 2) / 5 + day - 719_469
    guard parts.month == month else { return nil }
  }

  /// Reads `2026-02-08`.
  package init?(text: String) {
    guard text.utf8.count == 10, let start = Timestamp(text: text + "T00:00:00Z") else { return nil }
    self = Zone.utc.day(of: start)
  }

  package static func < (left: Day, right: Day) -> Bool { left.number < right.number }

  package var parts: (year: Int, month: Int, day: Int) {
    let (era, inEra) = (number + 719_468).quotientAndRemainder(dividingBy: 146_097)
    let yearOfEra = (inEra - inEra / 1460 + inEra / 36524 - inEra / 146_096) / 365
    let dayOfYear = inEra - (365 * yearOfEra + yearOfEra / 4 - yearOfEra / 100)
    let shiftedMonth = (5 * dayOfYear + 2) / 153
    let month = (shiftedMonth + 2) % 12 + 1
    return (yearOfEra + era * 400 + (month <= 2 ? 1 : 0), month, dayOfYear - (153 * shiftedMonth + 2) / 5 + 1)
  }

  package func adding(_ days: Int) -> Day { Day(number: number + days) }

  /// The day of the week, from 0 for Monday to 6 for Sunday.
  package var weekday: Int { ((number + 3) % 7 + 7) % 7 }
  package var startOfWeek: Day { adding(-weekday) }

  /// The date in the form `2026-02-08`.
  package var text: String { "\(parts.year.padded(to: 4))-\(parts.month.padded(to: 2))-\(parts.day.padded(to: 2))" }

  /// The date in the form `8 Feb`.
  package var shortText: String { "\(parts.day) \(Self.monthNames[parts.month - 1].prefix(3))" }

  /// The date in the form `Sunday 8 February 2026`.
  package var longText: String {
    "\(Self.weekdayNames[weekday]) \(parts.day) \(Self.monthNames[parts.month - 1]) \(parts.year)"
  }
}
