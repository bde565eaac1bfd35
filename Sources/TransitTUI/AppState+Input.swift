import TerminalKit
import TransitCore
import TransitPresentation

// Gives keys, pastes and clicks to the field or the view in front.
extension AppState {
  mutating func press(_ key: Key) -> [Effect] {
    toast = nil
    if case .form(var form) = layers.last, form.handle(key, width: form.controlWidth(on: screen)) {
      replaceTop(with: .form(form))
      return []
    }
    if context == .search, let effects = editSearch({ $0.handle(key) }) { return effects }
    // This may have been Esc and another key in quick succession, but that key must not answer a question unseen.
    if case .alt(let second) = key { return press(.escape) + (context == .discard ? [] : press(second)) }
    return Keymap.action(for: key, in: context).map { perform($0) } ?? []
  }

  mutating func paste(_ text: String) -> [Effect] {
    if case .form(var form) = layers.last {
      form.paste(text)
      replaceTop(with: .form(form))
    }
    guard context == .search else { return [] }
    return editSearch { field in
      field.insert(String(text.prefix(Limits.nameCharacters)))
      return true
    } ?? []
  }

  /// Nil if `change` found that the key was not for the field.
  private mutating func editSearch(_ change: (inout TextField) -> Bool) -> [Effect]? {
    guard case .completed(var view) = layers.last else { return change(&board.search) ? filterChanged() : nil }
    guard change(&view.search) else { return nil }
    (view.selected, view.limit) = (0, CompletedView.pageSize)
    replaceTop(with: .completed(view))
    return [load(view)]
  }

  mutating func point(_ kind: Input.Mouse, at targets: [Target]) -> [Effect] {
    if kind == .press { toast = nil }
    if kind == .press, case .action(let action) = targets.first { return perform(action) }
    guard let layer = layers.last else { return pointOnBoard(kind, at: targets) }
    if kind == .wheelUp || kind == .wheelDown {
      let action: Action = kind == .wheelUp ? .up : .down
      return perform(action) + perform(action)
    }
    guard kind == .press else { return [] }
    if !layer.fillsScreen, !targets.contains(.panel) { return context == .form ? [] : perform(.cancel) }
    var (row, option): (Int?, Int?)
    for case .row(let index) in targets { row = index }
    for case .option(let index) in targets { option = index }
    guard let row else { return [] }
    switch layer {
    case .filter: return perform(.toggle, in: FilterPanel(selected: row))
    case .form(var form):
      form.click(field: row, option: option)
      replaceTop(with: .form(form))
      return []
    case .settings(var view):
      view.selected = row
      return option.map { chooseTheme(Theme.allCases[$0]) } ?? perform(.confirm, in: view)
    case .completed(var view):
      (view.selected, view.isSearching) = (row, false)
      return perform(.confirm, in: view)
    case .detail, .page, .report: return []
    }
  }
}
