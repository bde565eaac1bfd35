/// Collects small pieces of output, and passes them on in large blocks.
package struct OutputBuffer {
  private let sink: ([UInt8]) throws -> Void
  private var bytes: [UInt8] = []

  package init(to sink: @escaping ([UInt8]) throws -> Void) { self.sink = sink }

  /// - Parameter piece: Appends one piece. It is passed on whole.
  package mutating func write(_ piece: (inout [UInt8]) -> Void) throws {
    piece(&bytes)
    if bytes.count >= 1 << 16 { try drain() }
  }

  package mutating func write(_ text: String) throws { try write { $0 += text.utf8 } }

  package mutating func drain() throws {
    try sink(bytes)
    bytes.removeAll(keepingCapacity: true)
  }
}
