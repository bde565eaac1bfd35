import TransitDomain

/// The words that occur in dates, in English, French, Spanish, German and Portuguese, without case or accents.
enum CalendarWords {
  private static let months: [[Substring]] = [
    "january janvier enero januar janner janeiro", "february fevrier febrero februar fevereiro",
    "march mars marzo marz mrz marco",
    "april avril abril", "may mai mayo maio", "june juin junio juni junho", "july juillet julio juli julho",
    "august aout agosto",
    "september septembre septiembre setiembre setembro", "october octobre octubre oktober outubro",
    "november novembre noviembre novembro",
    "december decembre diciembre dezember dezembro",
  ].map { (names: String) in names.split(separator: " ") }

  private static let weekdays: [Substring] = """
    monday tuesday wednesday thursday friday saturday sunday lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes \
    miercoles jueves viernes sabado domingo montag dienstag mittwoch donnerstag freitag samstag sonntag segunda terca quarta \
    quinta sexta
    """.split(separator: " ")

  private static let fillers: Set<String> = [
    "t", "st", "nd", "rd", "th", "at", "of", "le", "er", "a", "de", "del", "las", "um", "uhr", "as", "feira",
  ]

  /// Returns a month's number, from 1. The word must be at least the first three letters of exactly one month's name.
  static func month(_ word: String) -> Int? {
    let matches = months.indices.filter { word.count >= 3 && months[$0].contains { $0.hasPrefix(word) } }
    return matches.count == 1 ? matches[0] + 1 : nil
  }

  /// Returns whether a date means the same without this word, as with a weekday or "of".
  static func isFiller(_ word: String) -> Bool {
    fillers.contains(word) || (word.count >= 2 && weekdays.contains { $0.hasPrefix(word) })
  }
}
