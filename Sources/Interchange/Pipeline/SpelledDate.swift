import TransitDomain

/// The order of day, month and year in a date such as 01/02/03.
package enum DateOrder: String, CaseIterable, Sendable { case dmy, mdy, ymd }

/// A date as the source wrote it, parsed into its parts. The order of day and month, and the zone, may still be
/// unknown.
package struct SpelledDate {
  private var year: Int = 0
  /// The month and the day, in that order unless `isOrderOpen`.
  private var pair: (Int, Int) = (0, 0)
  /// Milliseconds on the wall clock, if a time is given.
  private var time: Int?
  /// Milliseconds ahead of UTC, if a zone is given.
  private var offset: Int?
  private var isOrderOpen: Bool = false
  /// Whether it looks like `26-02-08`, where the year may as well come first.
  private var isYearOpen: Bool = false

  /// The order that this date proves by having a number above 12, if it does.
  var provenOrder: DateOrder? {
    guard isOrderOpen, !isYearOpen, min(pair.0, pair.1) <= 12 else { return nil }
    if pair.0 > 12 { return .dmy }
    return pair.1 > 12 ? .mdy : nil
  }

  /// Whether the date means a different day in different orders.
  var isAmbiguous: Bool { isYearOpen || (isOrderOpen && pair.0 != pair.1 && max(pair.0, pair.1) <= 12) }

  /// Parses a date. Returns nil if the text is not in any known spelling.
  package init?(_ text: String) {
    guard text.utf8.count <= 100 else { return nil }
    var tokens = Token.split(FoldedText(Self.withoutRemark(text)).text)
    if readCount(tokens) { return }
    guard readTime(&tokens), readDate(tokens) else { return nil }
  }

  /// Returns the calendar day, or nil if there is no such day.
  package func day(order: DateOrder?) -> Day? {
    if isOrderOpen, order == .ymd {
      return pair.0 < 100 ? Day(year: Self.fullYear(pair.0), month: pair.1, day: year % 100) : nil
    }
    let (month, day) = isOrderOpen && order ?? provenOrder == .dmy ? (pair.1, pair.0) : pair
    return year >= 1900 && year < 9000 ? Day(year: year, month: month, day: day) : nil
  }

  /// Returns the moment. A date without a zone is read in `zone`, and one without a time is the start of its day.
  package func moment(order: DateOrder?, zone: Zone) -> Timestamp? {
    day(order: order).map { day in
      offset.map { Zone.utc.moment(day, time: time ?? 0).adding(milliseconds: -$0) }
        ?? zone.moment(day, time: time ?? 0)
    }
  }

  var hasTime: Bool { time != nil }

  /// Drops a remark in brackets at the end, unless it is the only mention of the zone, as in "11:00 PM (GMT-8)".
  private static func withoutRemark(_ text: String) -> String {
    let date = text.prefix { $0 != "(" }
    let remark = text[date.endIndex...].dropFirst().prefix { $0 != ")" }
    let isZone =
      (remark.hasPrefix("GMT") || remark.hasPrefix("UTC")) && date.contains(":") && !date.contains("GMT")
      && !date.contains("+")
    return String(isZone ? date + remark : date)
  }

  private static func fullYear(_ short: Int) -> Int { short + (short < 70 ? 2000 : 1900) }

  /// Reads a bare number: a spreadsheet's day count, or seconds or milliseconds since 1970.
  private mutating func readCount(_ tokens: [Token]) -> Bool {
    guard let first = tokens.first, let count = first.number, first.lead.isEmpty,
      tokens.count == 1 || (tokens.count == 2 && [".", ","].contains(tokens[1].lead) && tokens[1].number != nil)
    else { return false }
    let fraction = tokens.count == 2 ? Double("0." + tokens[1].text) ?? 0 : 0
    let moment: Int
    switch first.text.utf8.count {
    case 5: moment = (count - 25569) * Timestamp.day + Int((fraction * 86400).rounded()) * 1000
    case 9, 10:
      moment = count * 1000
      offset = 0
    case 13:
      moment = count
      offset = 0
    default: return false
    }
    let (day, clock) = Zone.utc.split(Timestamp(milliseconds: moment))
    year = day.parts.year
    pair = (day.parts.month, day.parts.day)
    time = offset == nil && tokens.count == 1 ? nil : clock
    return true
  }

  /// Reads the time and the zone, and removes them from `tokens`. Returns false if they are invalid.
  private mutating func readTime(_ tokens: inout [Token]) -> Bool {
    var parts: [Int] = []
    var start = 0
    var end = 0
    if let colon = tokens.firstIndex(where: { $0.lead == ":" }), colon > 0 {
      start = colon - 1
      end = colon + tokens[colon...].prefix { $0.lead == ":" }.count
      parts = tokens[start..<end].map { $0.number ?? 99 }
    } else if tokens.count >= 3, tokens[1].text == "t", tokens[2].text.utf8.count == 6, let clock = tokens[2].number {
      start = 2
      end = 3
      parts = [clock / 10000, clock / 100 % 100, clock % 100]
    } else {
      return true
    }
    var rest = tokens[end...]
    var milliseconds = 0
    if parts.count == 3, let digits = rest.first, digits.lead == "." || digits.lead == ",", digits.number != nil {
      milliseconds = Int((rest.removeFirst().text + "00").prefix(3)) ?? 0
    }
    if let half = rest.first?.text, ["am", "pm", "a", "p", "vorm", "nachm"].contains(half) {
      guard (1...12).contains(parts[0]) else { return false }
      parts[0] = parts[0] % 12 + (half.hasPrefix("p") || half == "nachm" ? 12 : 0)
      rest = rest.dropFirst().drop { $0.text == "m" }
    }
    parts.append(0)
    guard parts.count <= 4, parts[0] < 24, parts[1] < 60, parts[2] <= 60 else { return false }
    time = (parts[0] * 3600 + parts[1] * 60 + parts[2]) * 1000 + milliseconds
    if ["z", "utc", "gmt"].contains(rest.first?.text) {
      offset = 0
      rest = rest.dropFirst()
    }
    if let zone = rest.first, let number = zone.number, let sign = zone.lead.last, sign == "+" || sign == "-" {
      rest = rest.dropFirst()
      var hours = number
      var minutes = 0
      if zone.text.count > 2 {
        hours = number / 100
        minutes = number % 100
      } else if rest.first?.lead == ":" {
        minutes = rest.removeFirst().number ?? 99
      }
      guard hours <= 14, minutes < 60 else { return false }
      offset = (hours * 60 + minutes) * 60_000 * (sign == "-" ? -1 : 1)
    }
    tokens = Array(tokens[..<start] + rest)
    return true
  }

  private mutating func readDate(_ tokens: [Token]) -> Bool {
    let numbers = tokens.filter { $0.number != nil }
    let words = tokens.filter { $0.number == nil }.map(\.text)
    // Take the last word that could be a month, because an earlier "mar" is Tuesday in French and Spanish.
    let place = words.lastIndex { CalendarWords.month($0) != nil }
    guard words.indices.allSatisfy({ $0 == place || CalendarWords.isFiller(words[$0]) }) else { return false }
    let month = place.flatMap { CalendarWords.month(words[$0]) }
    let values = numbers.compactMap(\.number)
    let yearIsFirst = numbers.first?.text.utf8.count == 4
    switch (month, values.count) {
    case (let month?, 2):
      year = values[yearIsFirst ? 0 : 1]
      pair = (month, values[yearIsFirst ? 1 : 0])
    case (nil, 1) where numbers[0].text.utf8.count == 8:
      year = values[0] / 10000
      pair = (values[0] / 100 % 100, values[0] % 100)
    case (nil, 3) where yearIsFirst:
      year = values[0]
      pair = (values[1], values[2])
    case (nil, 3):
      year = values[2]
      pair = (values[0], values[1])
      isOrderOpen = true
    default: return false
    }
    if !yearIsFirst, numbers.last?.text.utf8.count == 2 { year = Self.fullYear(year) }
    isYearOpen = isOrderOpen && numbers.allSatisfy { $0.text.utf8.count == 2 } && numbers[1].lead == "-" && pair.1 <= 12
    return true
  }
}

/// A run of digits or of letters, with the punctuation before it.
private struct Token {
  private enum Kind { case digit, letter, other }

  let text: String
  let lead: String
  let number: Int?

  static func split(_ text: String) -> [Token] {
    func kind(_ scalar: Unicode.Scalar) -> Kind {
      if scalar.value &- 48 < 10 { return .digit }
      return scalar.properties.isAlphabetic ? .letter : .other
    }
    var tokens: [Token] = []
    var rest: Substring.UnicodeScalarView = text[...].unicodeScalars
    while true {
      let lead = rest.prefix { kind($0) == .other }
      rest = rest[lead.endIndex...]
      guard let first = rest.first else { return tokens }
      let run = rest.prefix { kind($0) == kind(first) }
      rest = rest[run.endIndex...]
      let word = String(run)
      tokens.append(Token(text: word, lead: String(lead), number: kind(first) == .digit ? Int(word.prefix(15)) : nil))
    }
  }
}
