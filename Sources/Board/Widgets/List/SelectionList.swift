import TerminalKit

/// The items of a list, and which one is selected.
///
/// A view that is mainly a list conforms to `ListView`, which adds the keys and the mouse. It draws with `ListRows`.
struct SelectionList<Item: Sendable>: Sendable {
  private(set) var items: [Item]
  /// The position of the selected item. It is 0 in an empty list.
  private(set) var index: Int = 0
  /// The position of the first visible item, for a list that scrolls with `scrollToSelection`.
  private(set) var firstVisible: Int = 0

  init(_ items: [Item] = []) { self.items = items }

  var selected: Item? { items.indices.contains(index) ? items[index] : nil }

  /// Selects the item at a position. A position outside the list selects the nearest end.
  mutating func select(at position: Int) { index = position.clamped(below: items.count) }

  /// Selects the first item that matches. If none does, the selection stays where it is.
  mutating func select(where matches: (Item) -> Bool) { index = items.firstIndex(where: matches) ?? index }

  mutating func move(_ movement: Movement, pageSize: Int) {
    index = movement.position(from: index, count: items.count, page: pageSize)
  }

  /// Moves the selection, and wraps around at both ends.
  mutating func cycle(by step: Int) { index = index.cycled(by: step, count: max(1, items.count)) }

  /// Replaces the items. The selection keeps its position.
  mutating func replace(with fresh: [Item]) {
    items = fresh
    select(at: index)
  }

  /// Replaces the items, and selects the first that matches. If none does, the selection keeps its position.
  mutating func replace(with fresh: [Item], following matches: (Item) -> Bool) {
    replace(with: fresh)
    select(where: matches)
  }

  /// Scrolls as little as it takes to show the selection in a window of `height` rows.
  mutating func scrollToSelection(height: Int) {
    firstVisible = firstVisible.scrolled(toShow: index..<index + 1, height: height, total: items.count)
  }
}
