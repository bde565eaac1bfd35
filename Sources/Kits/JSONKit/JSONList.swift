/// A JSON array whose elements are made on demand, so that a long one can be written without holding it in memory.
package struct JSONList: Sendable {
  package let count: Int
  private let element: @Sendable (Int) -> JSON
  private let writeElement: @Sendable (Int, inout [UInt8]) -> Void

  package init<Source: Sendable>(_ rows: ArraySlice<Source>, as shape: Shape<Source>) {
    count = rows.count
    element = { shape.json(rows[rows.startIndex + $0]) }
    let write = shape.writer()
    writeElement = { write(rows[rows.startIndex + $0], &$1) }
  }

  package var json: JSON { .array((0..<count).map(element)) }

  package func write(_ index: Int, to output: inout [UInt8]) { writeElement(index, &output) }
}
