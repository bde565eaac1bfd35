/// Edits a JSON file that another program owns. Adding or removing a member leaves all other bytes unchanged.
package struct JSONDocument {
  private struct Member {
    let key: String
    let start: Int
    let value: Range<Int>
  }

  package private(set) var bytes: [UInt8]
  /// The value as it was first parsed, without later edits.
  package let json: JSON

  package init(_ bytes: [UInt8]) throws(JSONSyntaxError) {
    json = try JSON(parsing: bytes)
    self.bytes = bytes
  }

  /// Adds a member, and any missing objects on its path. It becomes the first member, and copies the existing
  /// indentation.
  ///
  /// Precondition: the member is not there yet.
  package mutating func add(_ value: JSON, at path: [String]) throws(JSONSyntaxError) {
    var object = try members(from: 0)
    var rest = path[...]
    while let member = object.members.first(where: { $0.key == rest.first }) {
      object = try members(from: member.value.lowerBound)
      rest = rest.dropFirst()
    }
    let nested = rest.dropFirst().reversed().reduce(value) { .object(JSONObject([($1, $0)])) }
    let text = JSON(rest.first).bytes + ": ".utf8 + nested.bytes
    guard let first = object.members.first else { return bytes.insert(contentsOf: text, at: object.inside) }
    bytes.insert(contentsOf: text + ",".utf8 + bytes[object.inside..<first.start], at: first.start)
  }

  /// Removes a member. An enclosing object that holds nothing else is removed too, if `add` created it.
  package mutating func remove(at path: [String]) throws(JSONSyntaxError) {
    var object = try members(from: 0)
    var removal: Range<Int>?
    for key in path {
      guard let index = object.members.firstIndex(where: { $0.key == key }) else { return }
      let member = object.members[index]
      // `add` writes a space after the colon only for the outermost member that it inserts, so removal stops there.
      if removal == nil || object.members.count > 1 || bytes[member.value.lowerBound] == UInt8(ascii: " ") {
        removal = Self.extent(of: index, among: object.members)
      }
      if key != path.last { object = try members(from: member.value.lowerBound) }
    }
    if let removal { bytes.removeSubrange(removal) }
  }

  /// Returns the bytes of a member, including one of the commas next to it.
  private static func extent(of index: Int, among members: [Member]) -> Range<Int> {
    if index > 0 { return members[index - 1].value.upperBound..<members[index].value.upperBound }
    return members[0].start..<(members.dropFirst().first?.start ?? members[0].value.upperBound)
  }

  /// Returns the members of the object that starts at an offset, and the offset after its opening brace.
  private func members(from start: Int) throws(JSONSyntaxError) -> (inside: Int, members: [Member]) {
    try bytes.withUnsafeBufferPointer { buffer throws(JSONSyntaxError) in
      var scanner = JSONScanner(buffer)
      scanner.offset = max(scanner.offset, start)
      try scanner.expect("{")
      let inside = scanner.offset
      var members: [Member] = []
      if scanner.consume("}") { return (inside, members) }
      repeat {
        _ = scanner.peek()
        let start = scanner.offset
        let key = try scanner.string()
        guard !members.contains(where: { $0.key == key }) else { throw scanner.failure("a key is there twice") }
        try scanner.expect(":")
        let valueStart = scanner.offset
        _ = try scanner.value()
        members.append(Member(key: key, start: start, value: valueStart..<scanner.offset))
      } while try scanner.continues(until: "}")
      return (inside, members)
    }
  }
}
