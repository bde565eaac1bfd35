import TransitDomain

/// Reads todo.txt: `[x [completed]] [(A)] [created] text`, with `+project`, `@context` and `key:value` in the text.
struct TodoTextFormat: TextFormat {
  let title: String = "todo.txt"

  func confidence(inText sample: TextSample) -> Confidence? {
    if sample.fileName.hasSuffix("todo.txt") || sample.fileName.hasSuffix("done.txt") { return .possible }
    let isMostlyTodoText = 2 * sample.lines.count(where: Self.hasTypicalSyntax) >= max(1, sample.lines.count)
    return isMostlyTodoText && !sample.fileName.hasSuffix(".csv") ? .possible : nil
  }

  func read(lines: [String], into file: inout SourceFile) {
    for (index, text) in lines.enumerated() where !text.isBlank {
      file.records.append(record(of: text, line: index + 1, log: file.log))
    }
  }

  /// Returns whether a line has syntax that is typical of todo.txt.
  private static func hasTypicalSyntax(_ line: String) -> Bool {
    let words = line.split(separator: " ")
    guard let first = words.first, words.count > 1 else { return false }
    return first == "x" || letter(of: first) != nil || isDay(first) || words.contains { tag(in: $0) != nil }
  }

  private func record(of text: String, line: Int, log: ImportLog) -> SourceRecord {
    var record = SourceRecord(line: line, log: log)
    var words = text.split(whereSeparator: \.isWhitespace)[...]
    /// Consumes the next word if it is wanted. It always leaves the last word, which is the task's name.
    func take(_ isWanted: (Substring) -> Bool) -> String? {
      words.count > 1 && words.first.map(isWanted) == true ? String(words.removeFirst()) : nil
    }
    let isDone = take { $0 == "x" } != nil
    record.status = isDone ? .done : .idea
    record.noteUse(of: "x", as: .status)
    var priority = take { Self.letter(of: $0) != nil }
    if isDone { record.add(take(Self.isDay), as: .finished, from: "date after x") }
    if isDone { priority = priority ?? take { Self.letter(of: $0) != nil } }
    record.add(take(Self.isDay), as: .created, from: "date")
    var letter = priority.flatMap { Self.letter(of: $0[...]) }

    for case let tag? in words.map(Self.tag) {
      switch tag.key {
      case "+" where record[.project] == nil: record.add(tag.value, as: .project, from: "+project")
      case "+": record.add(tag.value, as: .labels, from: "+project")
      case "@": record.add(tag.value, as: .labels, from: "@context")
      case "due": record.add(tag.value, as: .due, from: "due:")
      case "pri" where letter == nil: letter = tag.value
      default: record.add(tag.value, as: .metadata, from: tag.key)
      }
    }
    // Tags at the end are dropped from the name, and those inside the sentence stay.
    let name = words.prefix(
      words.lastIndex { Self.tag(in: $0) == nil }.map { $0 - words.startIndex + 1 } ?? words.count)
    record.add(
      name.filter { Self.tag(in: $0)?.key != "due" || name.count == 1 }.joined(separator: " "), as: .name, from: "text")
    if let letter {
      record.add(
        (["A": Priority.urgent, "B": .high, "C": .medium][letter] ?? .low).rawValue, as: .priority, from: "(A)")
      record.metadata["import.priority"] = letter
    }
    record.identity = record[.created] ?? ""
    return record
  }

  private static func isDay(_ word: Substring) -> Bool { Day(text: String(word)) != nil }

  private static func letter(of word: Substring) -> String? {
    let bytes = Array(word.utf8)
    return bytes.count == 3 && word.hasPrefix("(") && word.hasSuffix(")") && (65...90).contains(bytes[1])
      ? String(word.dropFirst().dropLast()) : nil
  }

  /// Parses a `+project`, `@context` or `key:value` tag. URLs, times of day and signed numbers are not tags.
  private static func tag(in word: Substring) -> (key: String, value: String)? {
    if let mark = word.first, "+@".contains(mark), word.dropFirst().contains(where: \.isLetter) {
      return (String(mark), String(word.dropFirst()))
    }
    let parts = word.split(separator: ":", omittingEmptySubsequences: false)
    guard parts.count == 2, !parts[0].isEmpty, parts[0].allSatisfy({ $0.isLetter || $0 == "-" || $0 == "_" }),
      !parts[1].isEmpty, !parts[1].hasPrefix("/"), parts[0] != "mailto"
    else { return nil }
    return (String(parts[0]), String(parts[1]))
  }
}
