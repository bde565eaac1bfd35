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

  /// Replaces the value of a member, if it is there.
  package mutating func replace(at path: [String], with value: JSON) throws(JSONSyntaxError) {
    guard let member = try member(at: path) else { return }
    bytes.replaceSubrange(bytes[member.value].drop { $0 <= 0x20 }.indices, with: value.bytes)
  }

  /// Adds values to the end of an array, and copies the existing indentation. A missing array is added as by `add`.
  package mutating func append(_ values: [JSON], toArrayAt path: [String]) throws(JSONSyntaxError) {
    guard let member = try member(at: path) else { return try add(.array(values), at: path) }
    let (inside, elements) = try elements(from: member.value.lowerBound)
    guard let first = elements.first, let last = elements.last else {
      // The space tells `remove` that the array was there before.
      return bytes.insert(contentsOf: Array(" ".utf8) + values.map(\.bytes).joined(separator: ",".utf8), at: inside)
    }
    let separator = Array(",".utf8) + bytes[inside..<first.start]
    bytes.insert(contentsOf: values.flatMap { separator + $0.bytes }, at: last.value.upperBound)
  }

  /// Removes elements of an array. If none is left, the array is removed too, unless `append` found it empty.
  package mutating func remove(_ indices: [Int], fromArrayAt path: [String]) throws(JSONSyntaxError) {
    for index in indices.sorted(by: >) {
      guard let member = try member(at: path) else { return }
      let (inside, elements) = try elements(from: member.value.lowerBound)
      if elements.count > 1 {
        bytes.removeSubrange(Self.extent(of: index, among: elements))
      } else if let only = elements.first, bytes[inside..<only.start] == [UInt8(ascii: " ")] {
        bytes.removeSubrange(inside..<only.value.upperBound)
      } else {
        try remove(at: path)
      }
    }
  }

  private func member(at path: [String]) throws(JSONSyntaxError) -> Member? {
    var found: Member?
    for key in path {
      found = try members(from: found?.value.lowerBound ?? 0).members.first { $0.key == key }
      if found == nil { break }
    }
    return found
  }

  /// Returns the elements of the array that starts at an offset, and the offset after its opening bracket.
  private func elements(from start: Int) throws(JSONSyntaxError) -> (inside: Int, elements: [Member]) {
    try bytes.withUnsafeBufferPointer { buffer throws(JSONSyntaxError) in
      var scanner = JSONScanner(buffer)
      scanner.offset = start
      try scanner.expect("[")
      let inside = scanner.offset
      var elements: [Member] = []
      if scanner.consume("]") { return (inside, elements) }
      repeat {
        _ = scanner.peek()
        let start = scanner.offset
        _ = try scanner.value()
        elements.append(Member(key: "", start: start, value: start..<scanner.offset))
      } while try scanner.continues(until: "]")
      return (inside, elements)
    }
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
