import TerminalKit

/// A view that is mainly a list. It gets the movement keys and row clicks from here.
protocol ListView: View {
  associatedtype Item: Sendable

  var list: SelectionList<Item> { get set }

  /// Returns how many rows Page Up and Page Down move.
  func pageSize(in context: Context) -> Int

  /// Runs after a key has moved the selection.
  mutating func didMove(in context: Context) -> [Directive]

  /// Runs after a click has selected a row. `targets` is everything under the mouse pointer.
  mutating func didClickRow(at targets: [Target], in context: Context) -> [Directive]?
}

extension ListView {
  /// The keys that move the selection by a row, by a page and to either end.
  static var listKeys: [Binding<Self>] { Binding.vertical("select") { $0.move($1, in: $2) } }

  func pageSize(in context: Context) -> Int { Movement.defaultPageSize }
  mutating func didMove(in context: Context) -> [Directive] { [] }

  mutating func move(_ movement: Movement, in context: Context) -> [Directive] {
    let pageSize = pageSize(in: context)
    list.move(movement, pageSize: pageSize)
    return didMove(in: context)
  }

  mutating func handleMouse(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Directive]? {
    clickRow(kind, at: targets, in: context)
  }

  /// Selects the row that was clicked. Returns nil if the mouse event is not a click on a row.
  mutating func clickRow(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Directive]? {
    guard kind == .press, let row = targets.row else { return nil }
    list.select(at: row)
    return didClickRow(at: targets, in: context)
  }
}
