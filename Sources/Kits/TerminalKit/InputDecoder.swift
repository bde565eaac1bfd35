/// Turns the bytes from a terminal into keys, pastes and mouse events, however the reads split them.
package struct InputDecoder {
  private static let escape: UInt8 = 0x1B
  private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)
  /// The limit is higher than any field accepts, so that the field refuses an oversized paste instead of getting part
  /// of it.
  private static let pasteLimit: Int = 2 << 20

  private var pending: [UInt8] = []
  private var paste: [UInt8]?

  package init() {}

  /// How long to wait for the rest of an unfinished sequence before calling `flush`.
  package var flushTimeout: Duration? {
    if paste != nil { return .seconds(3) }
    guard !pending.isEmpty else { return nil }
    return .milliseconds(hasOnlyEscapes ? 10 : 200)
  }

  package mutating func decode(_ bytes: [UInt8]) -> [Input] {
    var rest = (pending + bytes)[...]
    var inputs: [Input] = []
    while !rest.isEmpty {
      guard let used = paste == nil ? step(rest, into: &inputs) : continuePaste(rest, into: &inputs) else { break }
      rest = rest.dropFirst(used)
    }
    pending = Array(rest)
    return inputs
  }

  /// Ends any unfinished sequence. A lone escape becomes the Esc key, and a broken sequence is dropped.
  package mutating func flush() -> [Input] {
    defer {
      pending = []
      paste = nil
    }
    if let paste { return [Self.pasted(paste + pending)] }
    return hasOnlyEscapes ? pending.map { _ in .key(.escape) } : []
  }

  private var hasOnlyEscapes: Bool { pending.allSatisfy { $0 == Self.escape } }

  /// Decodes one item, and returns the bytes that it took, or nil if more are needed.
  private mutating func step(_ bytes: ArraySlice<UInt8>, into inputs: inout [Input]) -> Int? {
    let first = bytes[bytes.startIndex]
    if first == Self.escape { return escapeSequence(bytes, into: &inputs) }
    if first < 0x80 {
      if let key = Self.key(for: first) { inputs.append(.key(key)) }
      return 1
    }
    let length = min(4, (~first).leadingZeroBitCount)
    guard bytes.prefix(length).dropFirst().allSatisfy({ $0 & 0xC0 == 0x80 }) else { return 1 }
    guard bytes.count >= length else { return nil }
    if let character = String(validating: bytes.prefix(length), as: UTF8.self)?.first {
      inputs.append(.key(.character(character)))
    }
    return length
  }

  private mutating func escapeSequence(_ bytes: ArraySlice<UInt8>, into inputs: inout [Input]) -> Int? {
    guard let second = bytes.dropFirst().first else { return nil }
    let body = bytes.dropFirst(2)
    switch Unicode.Scalar(second) {
    case "[", "O": return controlSequence(body, introducer: Unicode.Scalar(second), into: &inputs).map { 2 + $0 }
    case "]":
      let text = body.prefix(64).prefix { $0 >= 0x20 }
      let ending = body.dropFirst(text.count).prefix(2)
      guard !ending.isEmpty, ending != [Self.escape] else { return nil }
      if let color = ControlSequence.backgroundColor(String(decoding: text, as: UTF8.self)) {
        inputs.append(.background(color))
      }
      if ending == [Self.escape, UInt8(ascii: "\\")] { return 4 + text.count }
      return 2 + text.count + (ending.first == 7 ? 1 : 0)
    case "\t":
      // The Linux console's Shift-Tab.
      inputs.append(.key(.backTab))
      return 2
    case "\u{1B}":
      guard let third = body.first else { return nil }
      guard "[O".utf8.contains(third) else {
        inputs.append(.key(.escape))
        return 1
      }
      return keyWithAlt(bytes.dropFirst(), into: &inputs).map { 1 + $0 }
    default: return keyWithAlt(bytes.dropFirst(), into: &inputs).map { 1 + $0 }
    }
  }

  /// Decodes what follows an escape that stands for the Alt key.
  private mutating func keyWithAlt(_ bytes: ArraySlice<UInt8>, into inputs: inout [Input]) -> Int? {
    var following: [Input] = []
    guard let used = step(bytes, into: &following) else { return nil }
    let isSequence = bytes.first == Self.escape
    switch following.first {
    case .key(.left): inputs.append(.key(.wordLeft))
    case .key(.right): inputs.append(.key(.wordRight))
    case .key(let key): inputs.append(.key(isSequence ? key : .alt(key)))
    // Clicks, pastes and terminal replies never come with Alt, so the escape was a key press of its own.
    case let other?: inputs += [.key(.escape), other]
    case nil: inputs += paste == nil ? [] : [.key(.escape)]
    }
    return used
  }

  /// - Parameter body: What follows the escape and the introducer.
  private mutating func controlSequence(
    _ body: ArraySlice<UInt8>, introducer: Unicode.Scalar, into inputs: inout [Input]
  ) -> Int? {
    // The Linux console's F1 to F5 are `[` and a letter, and an old mouse report is `M` and three bytes.
    let fixedLengths: [UInt8: Int] = [UInt8(ascii: "["): 2, UInt8(ascii: "M"): 4]
    if introducer == "[", let length = body.first.flatMap({ fixedLengths[$0] }) {
      return body.count < length ? nil : length
    }
    var parameters = body.prefix(32).prefix { (0x20..<0x40).contains($0) }
    // rxvt ends a shifted key in `$`, which elsewhere goes on to a final letter.
    let digits = parameters.prefix { $0 &- 48 < 10 }
    let endsInDollar = !digits.isEmpty && parameters.dropFirst(digits.count).first == UInt8(ascii: "$")
    if endsInDollar { parameters = digits }
    guard let final = body.dropFirst(parameters.count).first else { return nil }
    guard endsInDollar || (0x40..<0x7F).contains(final) else { return parameters.count }
    let text = String(decoding: parameters, as: UTF8.self)
    if text == "200", final == UInt8(ascii: "~") { paste = [] }
    if let input = ControlSequence.input(introducer: introducer, parameters: text, final: Unicode.Scalar(final)) {
      inputs.append(input)
    }
    return parameters.count + 1
  }

  private mutating func continuePaste(_ bytes: ArraySlice<UInt8>, into inputs: inout [Input]) -> Int? {
    if bytes.starts(with: Self.pasteEnd) {
      inputs.append(Self.pasted(paste ?? []))
      paste = nil
      return Self.pasteEnd.count
    }
    if Self.pasteEnd.starts(with: bytes) { return nil }
    let run = bytes.prefix(1 + bytes.dropFirst().prefix { $0 != Self.escape }.count)
    if paste?.count ?? 0 < Self.pasteLimit { paste?.append(contentsOf: run) }
    return run.count
  }

  private static func pasted(_ bytes: [UInt8]) -> Input {
    .paste(String(String(decoding: bytes, as: UTF8.self).map { $0 == "\r" || $0 == "\r\n" ? "\n" : $0 }))
  }

  private static func key(for byte: UInt8) -> Key? {
    switch byte {
    case 0x0A, 0x0D: .enter
    case 0x09: .tab
    case 0x08, 0x7F: .backspace
    case 1...26: .control(Character(Unicode.Scalar(byte + 96)))
    case 0x20...: .character(Character(Unicode.Scalar(byte)))
    default: nil
    }
  }
}
