import JSONKit
import TestSupport
import Testing
import TransitDomain

struct InputLimitTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Paint", description: "- [-] sand\n- [ ] prime\n- [ ] paint")
    try box.transit("claim", "1")
  }

  @Test(arguments: [Int.min, Int.min + 1, -1, Int.max]) func noNumberFromOutsideCrashes(number: Int) throws {
    let text = String(number)
    let calls: [(String, JSON)] = [
      ("report_progress", ["displayId": 1, "tick": [.int(number)]]), ("report_progress", ["displayId": .int(number)]),
      ("query_tasks", ["limit": .int(number), "offset": .int(number)]), ("check_in", ["since": .string(text + "d")]),
      ("update_task", ["displayId": 1, "due": .string(text + "w")]), ("query_tasks", ["query": .string("T-" + text)]),
    ]
    let agent = try MCPClient("agent", in: box)
    for (tool, input) in calls { #expect(try agent.call(tool, input).object != nil) }
    #expect(try box.run(["progress", "1", "x", "--tick=" + text]).errors.contains("There is no item " + text))
    try box.transit("ask", "1", "Which sentinel?", "--choice", "None")
    try box.transit("answer", "1", "--", text)
    #expect(try box.json("wait", "1", "--reply")["text"].string == text)
  }

  @Test(arguments: [("3", "3"), ("10", "10"), ("2", "5"), ("4", "4")])
  func textThatEqualsAChoiceIsThatChoice(typed: String, answer: String) throws {
    try box.transit("ask", "1", "How many?", "--choice", "3", "--choice", "5", "--choice", "10")
    try box.transit("answer", "1", typed)
    #expect(try box.json("wait", "1", "--reply")["text"].string == answer)
  }

  @Test func metadataIsHeldToTheLimitsOfNames() throws {
    #expect(try box.run(["edit", "1", "-m", "milestone=" + String(repeating: "x", count: 3000)]).status == 1)
    #expect(try box.json("edit", "1", "-m", "two\nlines=x")["metadata"]["two lines"] == "x")
  }

  @Test func renamingATaskAndBackIsNoUndo() throws {
    try box.seed("A", hoursAgo: 24 * 100)
    for name in ["B", "A"] { try box.transit("edit", "2", "--name", name) }
    #expect(try box.json("list", "older:90d") == [])
    #expect(try box.json("log", "--since", "1h").array?.count { $0["displayId"] == 2 } == 2)
  }
}
