import JSONKit
import SystemKit
import TestSupport
import TransitDomain
import TransitStore

/// Generated tasks of about 600 bytes, the same for Transit and Taskwarrior.
struct Workload {
  static let searchWord: String = "zeppelin"
  private static let words: [String] = """
    retry cache index parse build deploy review token stream phase merge branch commit report filter render socket \
    buffer schema queue
    """.split(separator: " ").map(String.init)

  let total: Int
  let open: Int

  /// The number, and Taskwarrior's UUID, of a task that was finished long ago.
  var finished: (number: Int, uuid: String) { ((total - open) / 2, Self.uuid((total - open) / 2)) }

  /// Writes the tasks in Taskwarrior's export format, which both programs import. The open ones come last.
  func write(in box: Sandbox) throws -> String {
    let file = try File(box.root + "/tasks.json", .replace)
    var dice = Dice(seed: 1)
    for number in 1...total {
      func text(_ count: Int) -> String { (0..<count).map { _ in dice.pick(Self.words) }.joined(separator: " ") }
      let created = Timestamp.current().adding(milliseconds: -30 * Timestamp.day - (total - number) * 600_000)
      let date = JSON.string(created.text.filter { $0 != "-" && $0 != ":" })
      let note = text(48) + (number.isMultiple(of: 100) ? " " + Self.searchWord : "")
      var task: JSONObject = [
        "uuid": .string(Self.uuid(number)), "description": .string(text(7)), "project": .string("Project\(number % 8)"),
        "status": number > total - open ? "pending" : "completed", "entry": date, "modified": date,
      ]
      if number <= total - open { task["end"] = date }
      // Taskwarrior has no field for long text but the annotation.
      try file.write(JSON.object(task + ["annotations": [["entry": date, "description": .string(note)]]]).line)
    }
    return file.path
  }

  /// The same tasks as a table, where the long text is the description, which Transit searches.
  /// - Parameter linked: Whether each task comes after the one before it, and after one much further up.
  func writeTable(in box: Sandbox, linked: Bool = false) throws -> String {
    let source = try File(write(in: box))
    let table = try File(box.root + "/tasks.csv", .replace)
    try table.write("name,project,status,created,completed,description" + (linked ? ",id,depends on\n" : "\n"))
    var row = 0
    try source.forEachLine { line, _ in
      let task = try JSON(parsing: line)
      let cells =
        ["description", "project", "status", "entry", "end"].map { task[$0] } + [
          task["annotations"].array?[0]["description"] ?? .null
        ]
      row += 1
      let links = linked ? ["\(row)", row > 1 ? "\(row - 1);\(row / 2)" : ""] : []
      try table.write((cells.map { $0.string ?? "" } + links).joined(separator: ",") + "\n")
    }
    return table.path
  }

  func transit(importedBy binary: String = Sandbox.binary) throws -> Sandbox {
    let box = try Sandbox()
    try box.shell(#""$1" import "$2""#, binary, writeTable(in: box)).succeeded()
    return box
  }

  func taskwarrior() throws -> Sandbox {
    let box = try Sandbox()
    try box.write(
      ".taskrc", "data.location=\(box.root)/task\nconfirmation=off\nverbose=nothing\nsearch.case.sensitive=no\n")
    try box.shell(#"mkdir task && task import "$1" && task list"#, write(in: box)).succeeded()
    return box
  }

  private static func uuid(_ number: Int) -> String {
    "a\(number.padded(to: 7, radix: 16))-0000-4000-8000-00000000000a"
  }
}

/// The stores that several measurements share, each made once.
final class Stores {
  private var made: [[Int]: Sandbox] = [:]

  func transit(_ total: Int, open: Int = 1000) throws -> Sandbox {
    let box = try made[[total, open]] ?? Workload(total: total, open: open).transit()
    made[[total, open]] = box
    return box
  }
}
