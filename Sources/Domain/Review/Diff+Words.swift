extension Diff {
  /// The most words that are compared one by one. A longer difference is marked as a whole.
  private static let wordLimit: Int = 400

  /// Splits a line into words, and marks those that its partner lacks. None is marked if the two have little in common.
  package func words(at index: Int) -> [(text: String, isChanged: Bool)] {
    let whole = [(text: lines[index].text, isChanged: false)]
    guard let partner = lines[index].partner else { return whole }
    let own = Self.words(of: lines[index].text)
    let changed = Self.positions(in: own, missingFrom: Self.words(of: lines[partner].text))
    let kept = own.indices.filter { !changed.contains($0) }.map { own[$0] }.joined().count { !$0.isWhitespace }
    guard kept * 3 >= lines[index].text.count(where: { !$0.isWhitespace }) else { return whole }
    return own.enumerated().map { ($0.element, changed.contains($0.offset)) }
  }

  private static func positions(in own: [String], missingFrom other: [String]) -> Set<Int> {
    // Bytes are compared, because two strings are equal even if they spell an accent differently.
    func isSame(_ left: String, _ right: String) -> Bool { left.utf8.elementsEqual(right.utf8) }
    let start = zip(own, other).prefix(while: isSame).count
    let end = zip(own[start...].reversed(), other[start...].reversed()).prefix(while: isSame).count
    let middle = own[start...].dropLast(end)
    let otherMiddle = other[start...].dropLast(end)
    guard middle.count + otherMiddle.count <= wordLimit else { return Set(middle.indices) }
    var changed: Set<Int> = []
    for case .insert(let offset, _, _) in middle.difference(from: otherMiddle, by: isSame) {
      changed.insert(start + offset)
    }
    return changed
  }

  private static func words(of text: String) -> [String] {
    var words: [String] = []
    var isInWord = false
    for character in text {
      let isLetter = character.isLetter || character.isNumber || character == "_"
      if isLetter, isInWord {
        words[words.count - 1].append(character)
      } else {
        words.append(String(character))
      }
      isInWord = isLetter
    }
    return words
  }
}
