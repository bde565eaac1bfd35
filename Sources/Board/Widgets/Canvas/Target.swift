import TransitDomain

/// A thing on screen that the mouse can hit.
enum Target: Equatable, Sendable {
  case action(Action)
  case card(UUID)
  case column(Column)
  /// A row of a list, or a field of a form.
  case row(Int)
  case option(Int)
  /// The title of a column of the table.
  case order(TaskOrder)
  case panel
}

extension [Target] {
  var row: Int? {
    for case .row(let index) in self { return index }
    return nil
  }

  var option: Int? {
    for case .option(let index) in self { return index }
    return nil
  }

  var column: Column? {
    for case .column(let column) in self { return column }
    return nil
  }
}
