/// A command that other tools have and Transit does not, with the one that does its job here.
struct FamiliarCommand {
  private static let all: [FamiliarCommand] = [
    FamiliarCommand(["ls", "search", "find", "tasks"], "list tasks", with: "list [QUERY]"),
    FamiliarCommand(["done", "close", "finish"], "finish a task", with: "move TASK done"),
    FamiliarCommand(["rm", "remove", "del"], "delete a task", with: "delete TASK"),
    FamiliarCommand(["cancel"], "take a task off the board", with: "abandon TASK"),
    FamiliarCommand(["new", "create"], "add a task", with: "add NAME"),
    FamiliarCommand(["mv"], "change a task's status", with: "move TASK STATUS"),
    FamiliarCommand(["view", "info", "cat"], "read a task", with: "show TASK"),
    FamiliarCommand(["modify", "update", "rename"], "change a task", with: "edit TASK"),
    FamiliarCommand(["annotate", "note"], "comment on a task", with: "comment TASK TEXT"),
    FamiliarCommand(["reopen"], "reopen a task", with: "move TASK idea"),
    FamiliarCommand(["status"], "see how things stand", with: "check-in"),
    FamiliarCommand(["review"], "see what waits for you", with: "inbox"),
    FamiliarCommand(["push", "pull", "fetch"], "sync now", with: "sync"),
    FamiliarCommand(["init", "link", "project init"], "make a project of this checkout", with: "project link"),
    FamiliarCommand(["projects", "project ls"], "list the projects", with: "project list"),
    FamiliarCommand(["project new", "project create"], "create a project", with: "project add NAME"),
    FamiliarCommand(
      ["project rm", "project remove"], "delete a project", with: "project delete NAME"),
  ]

  private let names: [String]
  private let purpose: String
  private let replacement: String

  private init(_ names: [String], _ purpose: String, with replacement: String) {
    self.names = names
    self.purpose = purpose
    self.replacement = replacement
  }

  /// Returns a sentence that gives Transit's command for the words after `transit`, or nil if they are not familiar.
  static func advice(for words: [String]) -> String? {
    let name = words.joined(separator: " ")
    return all.first { $0.names.contains(name) }.map { "To \($0.purpose), run `transit \($0.replacement)`." }
  }
}
