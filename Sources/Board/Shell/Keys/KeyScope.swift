/// Identifies a table of keys: a view, or one mode of a view. The raw value is its heading in the help.
enum KeyScope: String, Sendable {
  case board = "Board"
  case table = "Table"
  case carrying = "Carrying a card"
  case search = "Search"
  case palette = "Actions"
  case menu = "Menus"
  case filter = "Filter"
  case detail = "Task detail"
  case inbox = "Inbox"
  case agents = "Agents"
  case diff = "Diff"
  case diffSearch = "Searching a diff"
  case log = "Log"
  case form = "Forms"
  case completed = "Completed tasks"
  case report = "Report"
  case settings = "Settings"
  case help = "Help"
  case helpSearch = "Searching the help"
  case page = "Messages"
  case discard = "Discarding a form"
  case editConflict = "A change by someone else"
  case global = "Anywhere"
  case customCommands = "Your commands"

  var title: String { rawValue }
}
