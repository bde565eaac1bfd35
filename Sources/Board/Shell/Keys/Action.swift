import TerminalKit
import TransitDomain

/// Something that the user can do with a key or a click. Two actions with the same name are equal.
struct Action: Equatable, Sendable {
  let name: String
  let title: String
  /// The action's keys, unless `config.yml` gives it others.
  let defaultKeys: [Key]

  init(_ name: String, _ title: String, _ keys: Key...) { self.init(name, title, keys: keys) }

  init(_ name: String, _ title: String, keys: [Key]) {
    self.name = name
    self.title = title
    defaultKeys = keys
  }

  static func == (left: Action, right: Action) -> Bool { left.name == right.name }

  /// Returns the same action with other default keys, for use in one view.
  func on(_ keys: Key...) -> Action { Action(name, title, keys: keys) }
}

/// The actions that several views use or mention. The others are declared next to their view's key table.
extension Action {
  static let down: Action = Action("down", "go down", "j", .down)
  static let up: Action = Action("up", "go up", "k", .up)
  static let left: Action = Action("left", "go left", "h", .left)
  static let right: Action = Action("right", "go right", "l", .right)
  static let top: Action = Action("top", "go to the top", "g", .home)
  static let bottom: Action = Action("bottom", "go to the bottom", "G", .end)
  static let pageUp: Action = Action("page-up", "go a page up", .pageUp, .control("b"))
  static let pageDown: Action = Action("page-down", "go a page down", .pageDown, .control("f"))
  static let halfPageUp: Action = Action("half-page-up", "go half a page up", .control("u"))
  static let halfPageDown: Action = Action("half-page-down", "go half a page down", .control("d"))
  static let back: Action = Action("back", "go back", .escape, "q")

  static let add: Action = Action("add", "add a task", "n", "+")
  static let open: Action = Action("open", "open the task", .enter)
  static let edit: Action = Action("edit", "edit the task", "e")
  static let comment: Action = Action("comment", "comment on the task", "c")
  static let abandon: Action = Action("abandon", "abandon, or restore", "x")
  static let copyID: Action = Action("copy-id", "copy the task's ID", "y")
  static let undo: Action = Action("undo", "undo your last step", "u")
  static let redo: Action = Action("redo", "redo", .control("r"))

  static let search: Action = Action("search", "search", "/")
  static let filter: Action = Action("filter", "filter by project or type", "f")
  static let completed: Action = Action("completed", "show completed tasks", "v")
  static let report: Action = Action("report", "show the report", "r")
  static let settings: Action = Action("settings", "open settings", ",")
  static let syncDetails: Action = Action("sync-details", "show how sync is doing", "R")
  static let help: Action = Action("help", "list the keys", "?")
}
