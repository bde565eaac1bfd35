import TerminalKit
import TransitDomain

extension BoardView {
  mutating func handleMouse(_ kind: Input.Mouse, at targets: [Target], in context: Context) -> [Directive]? {
    if kind == .press, case .action(let action) = targets.first {
      // Clicking a button takes the focus from the search field, so that the button's action can run.
      if !keys.has(action) { search.hasFocus = false }
      return nil
    }
    if kind == .wheelUp || kind == .wheelDown, targets.contains(.panel) {
      pane.move(.steps(kind == .wheelUp ? -2 : 2))
      return []
    }
    guard table == nil else { return kind == .press ? pressInTable(at: targets, in: context) : nil }
    let column = targets.column
    switch kind {
    case .press: press(at: targets)
    case .drag:
      guard let task, task.id == board.pressed?.id, let column else { break }
      if board.carry != nil || column != board.column { board.carry = BoardState.Carry(task: task, target: column) }
    case .release:
      guard let pressed = board.pressed, let task, task.id == pressed.id else { break }
      let wasDragged = board.putDown() != nil
      guard let column else { break }
      if column != board.column { return drop(task, on: column) }
      if pressed.wasSelected, !wasDragged { return [openDetail(of: task, in: context)] }
    case .wheelUp, .wheelDown:
      if board.carry == nil { board.scroll(column ?? board.column, by: kind == .wheelUp ? -1 : 1) }
    }
    return []
  }

  private mutating func pressInTable(at targets: [Target], in context: Context) -> [Directive] {
    search.hasFocus = false
    if case .order(let order) = targets.first { return sort(in: context) { $0.choose(order) } }
    guard let row = targets.row else { return [] }
    guard row != table?.index else { return perform(.open, in: context) ?? [] }
    selectRow(row)
    return []
  }

  private mutating func press(at targets: [Target]) {
    search.hasFocus = false
    board.putDown()
    if case .card(let id) = targets.first {
      board.pressed = (id, task?.id == id)
      board.select(id)
    } else if let column = targets.column {
      board.go(to: column)
    }
  }
}
