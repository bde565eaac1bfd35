import CYaml

package struct YAMLError: Error, Equatable, Sendable {
  package let line: Int
  package let reason: String

  package init(line: Int, _ reason: String) {
    self.line = line
    self.reason = reason
  }
}

/// A YAML value and the line that it starts on. A scalar stays text, so `y` and `no` do not become Booleans.
package struct YAML: Sendable {
  package enum Value: Sendable {
    case null
    case text(String)
    case list([YAML])
    case mapping([(key: YAML, value: YAML)])
  }

  package let value: Value
  package let line: Int
  /// Whether a scalar began with `!` or `&`, which YAML takes for a tag or an anchor and leaves out of the text.
  package fileprivate(set) var hasMarker: Bool = false

  package var text: String? {
    guard case .text(let text) = value else { return nil }
    return text
  }

  /// Reads the first document. An empty one is null.
  package static func read(_ bytes: [UInt8]) throws(YAMLError) -> YAML {
    // The parser needs a valid pointer even for empty input, so add a newline.
    try (bytes + [0x0A]).withUnsafeBufferPointer { buffer throws(YAMLError) in try Reader(buffer).document() }
  }
}

private final class Reader {
  private static let maximumDepth: Int = 64

  private let bytes: UnsafeBufferPointer<UInt8>
  /// The parser holds pointers into itself, so it needs a fixed address.
  private let parser: UnsafeMutablePointer<yaml_parser_t> = .allocate(capacity: 1)

  init(_ bytes: UnsafeBufferPointer<UInt8>) {
    self.bytes = bytes
    yaml_parser_initialize(parser)
    yaml_parser_set_input_string(parser, bytes.baseAddress, bytes.count)
  }

  deinit {
    yaml_parser_delete(parser)
    parser.deallocate()
  }

  func document() throws(YAMLError) -> YAML {
    let document = try node(depth: 0) ?? YAML(value: .null, line: 1)
    // Reading to the end finds the mistakes that follow the last value.
    if let extra = try node(depth: 0), extra.isNull == false {
      throw YAMLError(line: extra.line, "a second document starts")
    }
    return document
  }

  /// Reads the next value. Returns nil at the end of a list, a mapping or the text.
  private func node(depth: Int) throws(YAMLError) -> YAML? {
    while true {
      var event = yaml_event_t()
      guard yaml_parser_parse(parser, &event) == 1 else { throw failure }
      defer { yaml_event_delete(&event) }
      let line = event.start_mark.line + 1
      switch event.type {
      case YAML_STREAM_START_EVENT, YAML_DOCUMENT_START_EVENT, YAML_DOCUMENT_END_EVENT: continue
      case YAML_ALIAS_EVENT: throw YAMLError(line: line, "an alias cannot be used here")
      case YAML_SCALAR_EVENT:
        let scalar = event.data.scalar
        let text = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
        return YAML(
          value: text.isEmpty && scalar.style == YAML_PLAIN_SCALAR_STYLE ? .null : .text(text), line: line,
          hasMarker: scalar.tag != nil || scalar.anchor != nil)
      case YAML_SEQUENCE_START_EVENT: return YAML(value: .list(try children(depth: depth + 1, line: line)), line: line)
      case YAML_MAPPING_START_EVENT:
        let items = try children(depth: depth + 1, line: line)
        return YAML(
          value: .mapping(stride(from: 1, to: items.count, by: 2).map { (items[$0 - 1], items[$0]) }), line: line)
      default: return nil
      }
    }
  }

  private func children(depth: Int, line: Int) throws(YAMLError) -> [YAML] {
    guard depth <= Self.maximumDepth else { throw YAMLError(line: line, "it is nested over the limit of 64 levels") }
    var items: [YAML] = []
    while let item = try node(depth: depth) { items.append(item) }
    return items
  }

  private var failure: YAMLError {
    let state = parser.pointee
    let problem = state.problem.map { String(cString: $0) } ?? "it is not YAML"
    guard state.error != YAML_READER_ERROR else {
      return YAMLError(line: bytes.prefix(state.problem_offset).count { $0 == 0x0A } + 1, problem)
    }
    let lines = bytes.split(separator: 0x0A, omittingEmptySubsequences: false)
    if lines.dropFirst(state.problem_mark.line).first?.first(where: { $0 != 0x20 }) == 0x09 {
      return YAMLError(line: state.problem_mark.line + 1, "this line is indented with a tab, and YAML needs spaces")
    }
    // An unclosed bracket or quote is only detected later in the file. Report the line that opened it.
    let context = state.context.map { String(cString: $0) } ?? ""
    let isUnclosed = context.contains("flow") || context.contains("quoted") || context.contains("simple key")
    return YAMLError(line: (isUnclosed ? state.context_mark : state.problem_mark).line + 1, problem)
  }
}

extension YAML {
  package var isNull: Bool {
    guard case .null = value else { return false }
    return true
  }
}
