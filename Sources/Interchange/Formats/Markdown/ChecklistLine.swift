import TransitDomain

/// The parsed first line of a list item. It accepts more kinds of checkbox than Markdown does, such as `[-]` and `[/]`.
struct ChecklistLine {
  /// In columns, with a tab as four.
  let indent: Int
  /// The indentation and the bullet or number.
  private let lead: Substring
  /// The character between the brackets of the checkbox, if there is one.
  let box: Character?
  let text: String

  init?(_ line: String) {
    let rest = line.drop { $0 == " " || $0 == "\t" }
    let digits = rest.prefix(while: \.isNumber).count
    guard let marker = rest.dropFirst(digits).first, (digits == 0 ? "-*+" : ".)").contains(marker) else { return nil }
    let afterMarker = rest.dropFirst(digits + 1)
    let content = afterMarker.drop(while: \.isWhitespace)
    let found = Self.box(startOf: content)
    guard afterMarker.first?.isWhitespace == true || found != nil else { return nil }
    indent = Self.indent(of: line)
    lead = line[..<afterMarker.startIndex]
    box = found?.mark
    text = (found?.rest ?? content).trimmed
  }

  /// Reads a line that has a box and no bullet.
  init?(bare line: String) {
    let rest = line.drop(while: \.isWhitespace)
    guard let found = Self.box(startOf: rest), found.rest.first == " ", found.rest.contains(where: \.isLetter),
      !found.rest.contains("{")
    else { return nil }
    self.init(line[..<rest.startIndex] + "- " + rest)
  }

  static func indent(of line: String) -> Int {
    line.prefix { $0 == " " || $0 == "\t" }.reduce(0) { $0 + ($1 == "\t" ? 4 : 1) }
  }

  /// The line with a standard Markdown checkbox. Any other mark becomes a remark at the end.
  var standard: String {
    guard let box else { return lead + " " + text }
    let remark = " xX".contains(box) ? "" : status == .inProgress ? " (in progress)" : " (\(box))"
    return "\(lead) [\(status == .done ? "x" : " ")] \(text)\(remark)"
  }

  /// The status that the checkbox shows, or nil for a mark whose meaning differs between tools.
  var status: Status? { box.flatMap { [" ": .idea, "x": .done, "X": .done, "-": .inProgress, "/": .inProgress][$0] } }

  private static func box(startOf text: Substring) -> (mark: Character, rest: Substring)? {
    guard text.first == "[", let close = text.prefix(5).firstIndex(of: "]") else { return nil }
    let inside = text[..<close].dropFirst().trimmed
    let rest = text[close...].dropFirst()
    let mark = inside.first ?? " "
    // A link such as `[a](url)` or a footnote such as `[1]` is not a checkbox.
    guard inside.count <= 1, "xX".contains(mark) || !(mark.isLetter || mark.isNumber),
      rest.first != "(" || inside.isEmpty
    else { return nil }
    return ("✓✔✅".contains(mark) ? "x" : mark, rest)
  }
}
