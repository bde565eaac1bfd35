import TerminalKit
import TransitDomain

/// The cards that the board shows, which one is selected, and how far each column is scrolled.
struct BoardState {
  /// A card that has been picked up and not yet dropped.
  struct Carry {
    let task: TaskSummary
    var target: Column
  }

  private(set) var grouped: Board = Board(inCardOrder: [])
  var carry: Carry?
  /// The card that the mouse button was pressed on, and whether it was already selected.
  var pressed: (id: UUID, wasSelected: Bool)?
  private(set) var nextExpiry: Timestamp?

  private(set) var column: Column = .inProgress
  private(set) var firstColumn: Column = .planning
  /// The positions of the selected card and of the first visible card in each column.
  private var rows: [Int] = Column.allCases.map { _ in 0 }
  private var scrolls: [Int] = Column.allCases.map { _ in 0 }
  /// Whether the user has chosen a card. Until then, the layout decides where the selection starts.
  private(set) var hasChosen: Bool = false
  /// Whether the selection has ever left the place where it started.
  private(set) var hasMoved: Bool = false

  /// The task that was selected when the user began to type a search, until they keep that search.
  private var selectionBeforeSearch: UUID?

  /// Notes a change of the search. If it was cancelled, or cleared with nothing selected, returns the task to go back to.
  mutating func follow(_ search: SearchField, selected: UUID?) -> UUID? {
    let earlier = selectionBeforeSearch
    if search.hasFocus {
      selectionBeforeSearch = earlier ?? selected
    } else if !search.isShown || selected != nil {
      selectionBeforeSearch = nil
    }
    return search.isShown ? nil : earlier
  }

  /// Keeps the selection on its task from now on, even if the user never moved it.
  mutating func pinSelection() { hasChosen = true }

  /// Returns a column's cards. A carried card appears at the top of the column that it is held over.
  func cards(in column: Column) -> Board.Cards {
    guard let carry, carry.target != Column(carry.task.status) else { return grouped[column] }
    if column == carry.target { return Board.Cards([carry.task] + grouped[column]) }
    guard column == Column(carry.task.status) else { return grouped[column] }
    return Board.Cards(grouped[column].filter { $0.id != carry.task.id })
  }

  /// The column that has the selection, or that a carried card hovers over.
  var focus: Column { carry?.target ?? column }
  var row: Int { rows[column.rawValue] }
  var selected: TaskSummary? { grouped[column].indices.contains(row) ? grouped[column][row] : nil }

  func scroll(of column: Column) -> Int { scrolls[column.rawValue] }

  func visibleColumns(in layout: BoardLayout) -> [Column] { (0..<layout.columnCount).map(firstColumn.shifted) }

  /// Returns the visible columns with their areas.
  func frames(in layout: BoardLayout) -> [(column: Column, frame: Rect)] {
    let visible = visibleColumns(in: layout)
    return Array(zip(visible, layout.body.columns(visible.count)))
  }

  mutating func go(to target: Column, row: Int? = nil) {
    hasMoved = hasMoved || target != column || ![nil, self.row].contains(row)
    column = target
    hasChosen = true
    rows[target.rawValue] = (row ?? rows[target.rawValue]).clamped(below: grouped[target].count)
  }

  /// Selects a task, if it is on the board.
  mutating func select(_ id: UUID) {
    guard let position = grouped.position(of: id) else { return }
    go(to: position.column, row: position.index)
  }

  /// Releases the card that is carried or pressed. Returns the carry, if there was one.
  @discardableResult
  mutating func putDown() -> Carry? {
    defer { carry = nil }
    pressed = nil
    return carry
  }

  /// Scrolls any column. In the selected column this moves the selection.
  mutating func scroll(_ target: Column, by cards: Int) {
    if target == column { return go(to: column, row: row + cards) }
    scrolls[target.rawValue] = (scroll(of: target) + cards).clamped(below: grouped[target].count)
    rows[target.rawValue] = scrolls[target.rawValue]
  }

  /// Drops this reference to the tasks until the next `regroup`, so that `SortedTasks` can change them without a copy.
  mutating func releaseCards() { grouped = Board(inCardOrder: []) }

  /// Replaces the cards. The selection keeps its position.
  mutating func regroup(_ cards: Board) {
    grouped = cards
    nextExpiry = grouped[.finished].compactMap(Board.expiry).min()
    for each in Column.allCases { rows[each.rawValue] = rows[each.rawValue].clamped(below: grouped[each].count) }
    guard let held = carry else { return }
    // If someone else has moved the carried card, it is put down, so that a drop cannot overwrite an unseen status.
    let task = grouped.position(of: held.task.id).map { grouped[$0.column][$0.index] }
    carry = task.flatMap { $0.status == held.task.status ? Carry(task: $0, target: held.target) : nil }
    if carry == nil { pressed = nil }
  }

  /// Scrolls sideways and down as far as it takes to keep the selection in view.
  mutating func scrollToSelection(in layout: BoardLayout, _ context: Context) {
    if !hasChosen { chooseStart(in: layout) }
    let place = focus.rawValue
    let first = firstColumn.rawValue.scrolled(
      toShow: place..<place + 1, height: layout.columnCount, total: Column.allCases.count)
    firstColumn = Column.allCases[first]
    for (each, frame) in frames(in: layout) {
      let cards = cards(in: each)
      let area = layout.cards(in: frame)
      func first(showing index: Int) -> Int { ColumnView.first(showing: index, of: cards, in: area, layout, context) }
      // Measuring cards is slow, so a column that is at its top is left as it is.
      var top = scroll(of: each) == 0 ? 0 : min(scroll(of: each), first(showing: cards.count - 1))
      if each == focus {
        let index = each == column ? row : 0
        top = min(index, max(top, first(showing: index)))
      }
      scrolls[each.rawValue] = top
    }
  }

  private mutating func chooseStart(in layout: BoardLayout) {
    firstColumn =
      switch layout.columnCount {
      case 5: .idea
      case 3: .planning
      default: .inProgress
      }
    // If the usual columns are all empty, the board scrolls to one that has cards.
    column = (visibleColumns(in: layout) + Column.allCases).first { !grouped[$0].isEmpty } ?? firstColumn
  }
}
