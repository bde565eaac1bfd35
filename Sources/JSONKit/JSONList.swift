/// A JSON array whose elements are made as they are needed, so that a long one can be written without being held.
package struct JSONList: Sendable {
  package let count: Int
  private let element: @Sendable (Int) -> JSON

  package init<Source: Sendable>(_ rows: ArraySlice<Source>, as shape: Shape<Source>) {
    count = rows.count
    element = { shape.json(rows[rows.startIndex + $0]) }
  }

  package var json: JSON { .array((0..<count).map(element)) }

  package func write(_ index: Int, to output: inout [UInt8]) { element(index).write(to: &output) }
}
