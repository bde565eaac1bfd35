/// A moment, to the millisecond.
package struct Timestamp: Comparable, Hashable, Sendable {
  package static let hour: Int = 3_600_000
  package static let day: Int = 24 * hour
  /// A placeholder for finished work that was imported without dates. It is in 1970, so it never counts as recent.
  package static let unknown: Timestamp = Timestamp(milliseconds: 0)

  package let milliseconds: Int

  package init(milliseconds: Int) { self.milliseconds = milliseconds }

  package static func < (left: Timestamp, right: Timestamp) -> Bool { left.milliseconds < right.milliseconds }
  package static func - (left: Timestamp, right: Timestamp) -> Int { left.milliseconds - right.milliseconds }

  package func adding(milliseconds offset: Int) -> Timestamp { Timestamp(milliseconds: milliseconds + offset) }

  /// `2026-02-08T10:30:00Z`, as scripts see it.
  package var text: String { format(precise: false) }

  /// `2026-02-08T10:30:00.250Z`, as it is stored.
  package var preciseText: String { format(precise: true) }

  /// Reads `text` or `preciseText`, and nothing else.
  package init?(text: String) {
    let bytes = Array(text.utf8)
    let pattern = bytes.count == 20 ? "0000-00-00T00:00:00Z" : "0000-00-00T00:00:00.000Z"
    guard bytes.elementsEqual(pattern.utf8, by: { $1 == 48 ? $0 &- 48 < 10 : $0 == $1 }) else { return nil }
    func number(_ start: Int, _ length: Int = 2) -> Int {
      bytes[start..<start + length].reduce(0) { $0 * 10 + Int($1 - 48) }
    }
    guard let day = Day(year: number(0, 4), month: number(5), day: number(8)), number(11) < 24, number(14) < 60,
      number(17) < 60
    else { return nil }
    let seconds = number(11) * 3600 + number(14) * 60 + number(17)
    milliseconds = day.number * Self.day + seconds * 1000 + (bytes.count == 20 ? 0 : number(20, 3))
  }

  private func format(precise: Bool) -> String {
    let (day, time) = Zone.utc.split(self)
    let date = day.parts
    var output = [UInt8](repeating: 0, count: precise ? 24 : 20)
    var position = 0
    func put(_ value: Int, _ width: Int, _ mark: Unicode.Scalar) {
      var rest = abs(value)
      for index in (0..<width).reversed() {
        output[position + index] = UInt8(48 + rest % 10)
        rest /= 10
      }
      output[position + width] = UInt8(ascii: mark)
      position += width + 1
    }
    put(date.year, 4, "-")
    put(date.month, 2, "-")
    put(date.day, 2, "T")
    put(time / Self.hour, 2, ":")
    put(time / 60_000 % 60, 2, ":")
    put(time / 1000 % 60, 2, precise ? "." : "Z")
    if precise { put(time % 1000, 3, "Z") }
    return String(decoding: output, as: UTF8.self)
  }

  /// A length of time in its two largest units: "3d 4h", "12m".
  package static func span(milliseconds: Int) -> String {
    let minutes = max(0, milliseconds) / 60_000
    if minutes < 1 { return "under 1m" }
    if minutes < 60 { return "\(minutes)m" }
    func join(_ large: String, _ count: Int, _ unit: String) -> String {
      count == 0 ? large : "\(large) \(count)\(unit)"
    }
    if minutes < 1440 { return join("\(minutes / 60)h", minutes % 60, "m") }
    return join("\(minutes / 1440)d", minutes / 60 % 24, "h")
  }

  /// Describes this moment relative to `now`, such as "just now", "3h ago" or "in 2d".
  package func age(at now: Timestamp) -> String {
    guard self != .unknown else { return "long ago" }
    let length = Self.span(milliseconds: abs(now - self)).prefix { $0 != " " }
    guard abs(now - self) >= 60_000 else { return "just now" }
    return self < now ? "\(length) ago" : "in \(length)"
  }

  /// Returns the age in a short form, such as "now" or "3h".
  package func shortAge(at now: Timestamp) -> String {
    now - self < 60_000 ? "now" : String(Self.span(milliseconds: now - self).prefix { $0 != " " })
  }

  /// Returns the later of this moment and `next`, so that small differences between clocks do not turn time back. If
  /// this moment is more than a day ahead, it came from a wrong clock and `next` is returned.
  package func advanced(to next: Timestamp) -> Timestamp { self - next > Self.day ? next : max(self, next) }
}
