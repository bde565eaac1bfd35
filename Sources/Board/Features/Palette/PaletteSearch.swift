import TransitApplication
import TransitDomain

/// Finds the actions and tasks that some typed words mean.
struct PaletteSearch {
  /// What people call each action, by its name.
  private static let phrases: [String: [String]] = [
    "add": ["new", "create", "todo"],
    "edit": [
      "rename", "change", "modify", "title", "description", "label", "tag", "due date", "deadline", "milestone",
      "change project", "move to project",
    ],
    "done": ["finish", "complete", "close", "mark done", "check off", "resolve"],
    "delete": ["remove", "trash", "erase"],
    "abandon": ["cancel", "drop", "wont do", "archive"],
    "status": ["move", "state", "reopen", "change status"],
    "comment": ["note", "reply", "answer", "add comment"], "edit-comment": ["change comment", "fix comment"],
    "delete-comment": ["remove comment"],
    "raise-priority": ["priority", "urgent", "bump"], "lower-priority": ["less urgent"],
    "copy-id": ["copy", "yank", "clipboard"],
    "open": ["details", "view", "read"], "mark": ["select", "multiple"], "mark-all": ["select all"],
    "undo": ["oops", "take back"],
    "search": ["find", "look for", "grep"], "filter": ["only", "hide", "switch project"],
    "clear": ["reset", "show all", "clear filter"],
    "table": ["list", "rows", "sort"], "dock": ["preview", "sidebar"], "one-line": ["compact", "dense", "smaller"],
    "log": ["history", "activity", "recent", "timeline"], "completed": ["finished", "old"],
    "report": ["statistics", "stats", "chart", "velocity"],
    "deleted": ["restore", "undelete", "recover", "trash", "bin"], "settings": ["preferences", "options", "config"],
    "help": ["keys", "shortcuts", "keybindings"],
    "sync": ["refresh", "push", "pull"], "remote": ["backup", "git remote", "set up sync"],
    "theme": ["colours", "colors", "dark mode", "light mode", "appearance"],
    "transfer": ["import", "export", "csv"],
    "new-project": ["add project", "create project", "new board"],
    "projects": ["rename project", "edit project", "archive project", "delete project", "remove project"],
    "plan": ["spec", "design"], "start": ["run", "work on"], "release": ["stop", "unassign", "dismiss"],
    "queue": ["assign", "delegate"],
    "attach": ["terminal", "tmux"], "shell": ["worktree", "bash", "try"], "more-context": ["expand", "whole file"],
    "run-queue": ["start queue", "stop queue", "pause queue", "runner"],
    "diff": ["changes", "code", "review"], "approve": ["accept", "lgtm"], "send-back": ["reject", "request changes"],
    "merge": ["ship", "land"], "inbox": ["notifications"],
    "quit": ["q", "qa", "qall", "exit", "x", "xa", "wq", "wqa"],
  ]
  private static let fillers: Set<String> = [
    "a", "an", "the", "this", "my", "it", "as", "task", "tasks", "card", "cards",
  ]
  private static let taskLimit: Int = 20

  private let text: String
  private let words: [String]

  init(_ text: String) {
    self.text = text.trimmed
    let all = Self.words(in: text)
    words = all.allSatisfy(Self.fillers.contains) ? all : all.filter { !Self.fillers.contains($0) }
  }

  /// Returns the actions with exactly that name first, then those that can run now, and then tasks. A number means a task.
  func results(among entries: [PaletteEntry], in context: Context) -> [PaletteEntry] {
    guard !words.isEmpty else { return entries.filter { $0.refusal == nil && !$0.isHidden } }
    // People type these out of habit from vim.
    if words == ["w"] || words == ["wa"] {
      return [PaletteEntry(name: "save", title: "nothing to save: changes are saved as you make them", directives: [])]
    }
    let ranked = entries.compactMap { entry in rank(of: entry).map { (rank: $0, entry: entry) } }
    let actions = (0...3).flatMap { rank in ranked.filter { $0.rank == rank }.map(\.entry) }
    return numbered(in: context) + actions + named(in: context)
  }

  private func rank(of entry: PaletteEntry) -> Int? {
    let names = ([entry.name] + (Self.phrases[entry.name] ?? [])).map(Self.words)
    if entry.isHidden { return names[0] == words ? 0 : nil }
    if names.contains(words) { return 0 }
    let known = names.joined() + Self.words(in: entry.title)
    guard words.allSatisfy({ word in known.contains { $0.hasPrefix(word) } }) else { return nil }
    if entry.refusal != nil { return 3 }
    return entry.name.hasPrefix(words[0]) ? 1 : 2
  }

  private func numbered(in context: Context) -> [PaletteEntry] {
    guard let number = SearchText(text).exactNumber else { return [] }
    if let task = context.data.overview.tasks.first(where: { $0.number == number }) { return [entry(for: task)] }
    let request = Request(kind: .read("task")) { [.open(DetailPanel(try $0.tasks.summary(.number(number))))] }
    return [PaletteEntry(name: "", title: "open " + TaskSummary.label(for: number), directives: [.request(request)])]
  }

  private func named(in context: Context) -> [PaletteEntry] {
    let found = context.data.overview.tasks.lazy.filter { task in words.allSatisfy(FoldedText(task.name).text.contains)
    }
    return Array(found.prefix(Self.taskLimit)).inCardOrder(at: context.now).map(entry)
  }

  private func entry(for task: TaskSummary) -> PaletteEntry {
    PaletteEntry(
      name: "", title: "\(task.label) \(task.name)",
      directives: [.announce(.news(.taskTouched(task.id))), .open(DetailPanel(task))])
  }

  private static func words(in text: String) -> [String] {
    FoldedText(text).text.filter { $0 != "'" }.split { !$0.isLetter && !$0.isNumber }.map(String.init)
  }
}
