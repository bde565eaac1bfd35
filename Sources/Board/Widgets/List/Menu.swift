import TerminalKit
import TransitDomain
import TransitPresentation

/// A short list of things to choose from. Enter takes the selected one, and an entry with a key also answers to that.
struct Menu: ListView {
  struct Entry {
    let title: String
    /// The action whose key chooses the entry.
    var action: Action?
    let directives: [Directive]
  }

  private static let choose: Action = Action("choose", "choose it", .enter)

  static let table: KeyTable<Menu> = KeyTable(
    .menu, listKeys,
    [Binding(choose) { menu, _ in menu.take(menu.list.selected) }.hinted("choose"), .help, .close(.back)])

  var list: SelectionList<Entry>
  private let title: String

  init(_ title: String, _ entries: [Entry]) {
    self.title = title
    list = SelectionList(entries)
  }

  var presentation: Presentation { .dialog }
  var keys: KeyTable<Menu> { Self.table }

  mutating func type(_ typed: Typed, in context: Context) -> [Directive]? {
    guard case .key(let key) = typed else { return nil }
    return list.items.first { $0.action.map(context.keymap.keys)?.contains(key) == true }.map(take)
  }

  mutating func didClickRow(at targets: [Target], in context: Context) -> [Directive]? { take(list.selected) }

  func draw(on canvas: inout Canvas, in context: Context) {
    let frame = canvas.panel(title: title, width: 56, contentHeight: list.items.count)
    var rows = ListRows(selected: list.index, maxHeight: frame.content.height)
    for entry in list.items {
      let key = Line(entry.action.map(context.key) ?? "", context.palette.accent.bold)
      rows.addRow(Line(entry.title, context.palette.text).spread(key, over: frame.content.width - 2))
    }
    rows.draw(in: frame.content, barAt: frame.outline.right - 1, on: &canvas)
  }

  private func take(_ entry: Entry?) -> [Directive] { [.close] + (entry?.directives ?? []) }
}

extension Menu.Entry {
  /// An entry that runs an action of the view behind the menu.
  init(_ title: String, performing action: Action) {
    self.init(title: title, action: action, directives: [.perform(action)])
  }
}
