import TerminalKit
import TransitCore

/// The one table of keys. Dispatch, the hints, the help panel and the key reference all read it.
package enum Keymap {
  package enum Context: String, CaseIterable, Sendable {
    case board = "Board"
    case carrying = "Carrying a card"
    case search = "Search"
    case filter = "Filter"
    case detail = "Task detail"
    case form = "Forms"
    case completed = "Completed tasks"
    case report = "Report"
    case settings = "Settings"
    case page = "Help and messages"
    case discard = "Discarding a form"
    case conflict = "A change by someone else"
    case anywhere = "Anywhere"
  }

  /// One row of help: related keys, each with its action.
  package struct Binding: Sendable {
    let actions: [(key: Key, action: Action)]
    package let keys: String
    package let meaning: String
    /// The word in the bottom line, for the keys that are worth the room.
    let hint: String?
    /// The keys as the bottom line spells them.
    let hintKeys: String

    fileprivate init(
      _ actions: KeyValuePairs<Key, Action>, _ meaning: String, shown: String? = nil, hint: String? = nil
    ) {
      self.actions = actions.map { ($0.key, $0.value) }
      keys = shown ?? actions.map(\.key.name).joined(separator: " ")
      self.meaning = meaning
      self.hint = hint
      var seen: [Action] = []
      let firsts = actions.filter { pair in
        defer { seen.append(pair.value) }
        return !seen.contains(pair.value)
      }
      hintKeys = shown ?? firsts.map(\.key.name).joined(separator: "/")
    }
  }

  package static func bindings(in context: Context) -> [Binding] { table[context] ?? [] }

  static func action(for key: Key, in context: Context) -> Action? {
    (bindings(in: context) + bindings(in: .anywhere)).lazy.flatMap(\.actions).first { $0.key == key }?.action
  }

  /// The first key for an action, as it is spelled on screen.
  static func name(of action: Action, in context: Context = .board) -> String {
    bindings(in: context).lazy.flatMap(\.actions).first { $0.action == action }?.key.name ?? ""
  }

  private static func vertical(_ meaning: String, hint: String? = nil) -> [Binding] {
    [
      Binding(["j": .down, "k": .up, .down: .down, .up: .up], meaning, hint: hint),
      Binding(["g": .top, "G": .bottom, .home: .top, .end: .bottom], "go to the top or the bottom"),
      Binding([.pageUp: .pageUp, .pageDown: .pageDown], "go a page up or down"),
    ]
  }

  private static func sideways(_ meaning: String, hint: String? = nil) -> Binding {
    Binding(["h": .left, "l": .right, .left: .left, .right: .right], meaning, hint: hint)
  }

  private static func digits(_ meaning: String) -> Binding {
    Binding(
      [
        "1": .column(.idea), "2": .column(.planning), "3": .column(.spec), "4": .column(.inProgress),
        "5": .column(.finished),
      ],
      meaning, shown: "1-5")
  }

  private static let back: Binding = Binding([.escape: .cancel, "q": .cancel], "go back", hint: "back")
  private static let help: Binding = Binding(["?": .help], "list the keys", hint: "help")
  private static let undo: Binding = Binding(["u": .undo], "undo a move or an edit", hint: "undo")
  private static let redo: Binding = Binding([.control("r"): .redo], "redo")
  private static let copy: Binding = Binding(["y": .copyID], "copy the task's ID")

  private static let table: [Context: [Binding]] = [
    .board: [sideways("select a column")] + vertical("select a card") + [
      digits("go to a column"),
      Binding([.tab: .next, .backTab: .previous], "go to the next or previous column"),
      Binding(["n": .add, "+": .add], "add a task", hint: "add"),
      Binding([.enter: .confirm], "open the task", hint: "open"),
      Binding([" ": .pickUp], "pick the card up", hint: "pick up"),
      Binding(["H": .moveLeft, "L": .moveRight], "move the card one column", hint: "move"),
      Binding(["e": .edit], "edit the task", hint: "edit"),
      Binding(["c": .comment], "comment on the task"),
      Binding(["!": .nextHandoff], "go to the next handoff", hint: "handoff"),
      Binding(["/": .search], "search by name, description or ID", hint: "search"),
      Binding(["f": .filter], "filter by project and type"),
      Binding([.escape: .cancel], "clear the search", hint: "clear search"),
      undo, redo,
      Binding(["v": .completed], "browse completed tasks and reports", hint: "completed"),
      copy,
      Binding(["r": .sync], "sync now"),
      Binding(["R": .syncDetails], "show how sync is doing"),
      Binding([",": .settings], "open settings"),
      help,
      Binding(["q": .quit], "quit", hint: "quit"),
    ],
    .carrying: [
      sideways("carry it one column", hint: "carry"), digits("carry it to a column"),
      Binding([" ": .confirm, .enter: .confirm], "drop it", hint: "drop"),
      Binding([.escape: .cancel], "put it back", hint: "put back"),
    ],
    .search: [
      Binding([.down: .down, .up: .up], "select a match"),
      Binding([.enter: .confirm], "keep the search", hint: "keep"),
      Binding([.escape: .cancel], "clear the search", hint: "clear"),
    ],
    .filter: vertical("select") + [
      Binding([" ": .toggle], "tick or untick", hint: "tick"),
      Binding(["c": .clear], "clear all ticks", hint: "clear"),
      Binding(
        [.escape: .cancel, .enter: .confirm, "f": .cancel, "q": .cancel], "close and keep the ticks", hint: "close"),
    ],
    .detail: [
      Binding(["e": .edit], "edit", hint: "edit"),
      Binding(["x": .abandonOrRestore], "abandon, or restore", hint: "abandon"),
      Binding(["c": .comment], "comment", hint: "comment"), undo, redo, copy,
    ] + vertical("scroll", hint: "scroll") + [
      Binding([.escape: .cancel, "q": .cancel, .enter: .cancel], "close", hint: "close")
    ],
    .form: [
      Binding([.enter: .confirm], "save; in a multi-line field, break the line", hint: "save"),
      Binding([.control("s"): .save], "save from any field", hint: "save"),
      Binding([.tab: .next, .backTab: .previous], "go to the next or previous field", hint: "field"),
      Binding([.left: .left, .right: .right], "choose in a picker, where typing also jumps", hint: "choose"),
      Binding([.control("g"): .externalEditor], "open the description in $VISUAL or $EDITOR", hint: "editor"),
      Binding([.control("x"): .remove], "remove a metadata pair", hint: "remove"),
      Binding([.escape: .cancel], "cancel", hint: "cancel"),
      Binding([:], "go to the start or end of the line", shown: "C-a C-e"),
      Binding([:], "go a word back or forward", shown: "M-b M-f"),
      Binding([:], "cut a word, to the start, to the end; put it back", shown: "C-w C-u C-k C-y"),
    ],
    .completed: vertical("select") + [
      Binding([.enter: .confirm], "open the task", hint: "open"),
      Binding(["x": .abandonOrRestore], "restore the task to Idea", hint: "restore"),
      Binding(["/": .search], "search", hint: "search"),
      Binding(["r": .report], "show the report", hint: "report"), undo, redo, copy,
      help, Binding([.escape: .cancel, "q": .cancel, "v": .cancel], "go back", hint: "back"),
    ],
    .report: [
      sideways("go to the period before or after", hint: "earlier/later"),
      Binding([.tab: .next, .backTab: .previous], "change the period's length", hint: "length"),
    ] + vertical("scroll", hint: "scroll") + [back],
    .settings: vertical("select") + [
      Binding([.enter: .confirm, " ": .confirm, "e": .confirm], "edit or change the row", hint: "change"),
      sideways("change the theme", hint: "theme"),
      Binding(["n": .add, "+": .add], "add a project", hint: "add project"),
      Binding(["x": .remove], "archive the project, or bring it back", hint: "archive"),
      help, Binding([.escape: .cancel, "q": .cancel, ",": .cancel], "go back", hint: "back"),
    ],
    .page: vertical("scroll", hint: "scroll") + [
      Binding([.enter: .confirm], "go on", hint: "continue"),
      Binding([.escape: .cancel, "q": .cancel, "?": .cancel], "close", hint: "close"),
    ],
    .discard: [
      Binding(["y": .confirm], "discard the changes", hint: "discard"),
      Binding(["n": .cancel, .escape: .cancel], "keep editing", hint: "keep editing"),
    ],
    .conflict: [
      Binding(["m": .keepMine], "keep my values", hint: "keep mine"),
      Binding(["t": .keepTheirs], "keep their values, and save my other changes", hint: "keep theirs"),
      Binding([.escape: .cancel], "go back to the form", hint: "back"),
    ],
    .anywhere: [
      Binding([.control("l"): .redraw], "redraw the screen"),
      Binding([.control("z"): .suspend], "suspend"),
      Binding([.control("c"): .quit], "quit at once"),
    ],
  ]
}
