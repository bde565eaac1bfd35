import JSONKit
import TestSupport
import Testing
import TransitDomain

struct IntentTests {
  private static let rowKeys: [String] = [
    "taskId", "displayId", "name", "status", "type", "projectId", "projectName", "creationDate", "lastStatusChangeDate",
    "completionDate", "priority", "milestone", "labels", "due", "queued", "question", "agent", "code", "pullRequest",
    "after", "steps", "stepOf",
    "handoffDate", "blocked",
  ]

  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("First", type: .bug)
  }

  @Test func everyIntentAnswersInItsShape() throws {
    let project = try box.intent(
      "create-project", ["name": "Atlas", "description": "Maps", "color": "#0a0B0c", "gitRepo": .null])
    #expect(
      project.object?.keys == ["projectId", "name", "description", "gitRepo", "color", "activeTaskCount", "archived"])
    #expect([project["gitRepo"], project["color"], project["activeTaskCount"]] == [.null, "#0A0B0C", 0])

    let input: JSON = [
      "projectId": project["projectId"], "project": "Orbit", "name": "Two\nlines", "type": "CHORE",
      "metadata": ["a": "1", "b": "2"],
    ]
    let created = try box.intent("create-task", input)
    #expect(created == ["taskId": created["taskId"], "displayId": 2, "status": "idea"])

    let moved = try box.intent(
      "update-status",
      ["task": ["taskId": created["taskId"]], "status": "In Progress", "comment": "Mine", "authorName": "builder"])
    #expect(
      moved == [
        "taskId": created["taskId"], "displayId": 2, "previousStatus": "idea", "status": "in-progress",
        "claim": JSON(try box.task(2).summary.work.claim?.handle), "warning": .null,
      ])

    let edited = try box.intent("update-task", ["displayId": 2, "description": "Words", "type": "research"])
    #expect(edited.object?.keys == Self.rowKeys + ["description", "spec", "metadata", "comments", "history"])
    #expect(
      [edited["name"], edited["projectName"], edited["description"], edited["completionDate"]] == [
        "Two lines", "Atlas", "Words", .null,
      ])
    #expect(edited["creationDate"].string?.wholeMatch(of: #/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/#) != nil)
    #expect(try box.intent("update-task", ["displayId": 2, "description": ""])["description"] == .null)
    #expect(
      try box.intent("update-metadata", ["task": ["displayId": 2], "metadata": ["a": .null, "c": "3"]])["metadata"] == [
        "b": "2", "c": "3",
      ])

    let comment = try box.intent("add-comment", ["displayId": 2, "content": #"C:\new"#])
    #expect([comment["content"], comment["authorName"], comment["isAgent"]] == [#"C:\new"#, "me", false])

    let detail = try #require(box.intent("query-tasks", ["displayId": 2]).array?.first)
    #expect(detail["comments"].array?.map { $0["content"] } == ["Mine", #"C:\new"#])
    let change = try #require(detail["history"].array?.first { $0["event"] == "status" })
    #expect(
      [change["from"], change["to"], change["authorName"], change["isAgent"]] == [
        "idea", "in-progress", "builder", true,
      ])
    #expect(
      try box.intent("query-projects").array?.map { [$0["name"], $0["activeTaskCount"]] } == [
        ["Atlas", 1], ["Orbit", 1],
      ])
  }

  @Test func queryFiltersCombine() throws {
    try box.seed("Ancient", .done, hoursAgo: 9000)
    try box.seed("Third", .spec, project: "Rune", description: "An ANCIENT bug")
    func numbers(_ input: JSON) throws -> [Int]? {
      try box.intent("query-tasks", input).array?.compactMap { $0["displayId"].int }
    }
    #expect(
      try box.run(["intent", "query-tasks"]).json.array?.map { $0.object?.keys } == [
        Self.rowKeys, Self.rowKeys, Self.rowKeys,
      ])
    #expect(try numbers(["unfinished": true, "status": .null]) == [1, 3])
    #expect(try numbers(["status": ["done", "SPEC"], "project": " orbit "]) == [2])
    #expect(try numbers(["search": "ancient", "type": "feature"]) == [2, 3])
    #expect(try numbers(["limit": 1, "offset": 1]) == [2])
    #expect(try numbers(["displayId": 1, "status": "done"]) == [])
  }

  @Test(arguments: [
    ("update-status", #"{"displayId":true,"status":"done"}"#, "INVALID_INPUT", "displayId"),
    ("update-status", #"{"displayId":1.9,"status":"done"}"#, "INVALID_INPUT", "1.9"),
    ("update-status", #"{"task":{"displayId":1e99},"status":"done"}"#, "INVALID_INPUT", "1e99"),
    ("update-status", #"{"displayId":"T-1","status":"done"}"#, "INVALID_INPUT", "Did you mean 1?"),
    ("update-status", #"{"displayId":1,"status":"done","status":"idea"}"#, "INVALID_INPUT", "twice"),
    ("update-status", #"{"status":"done"}"#, "INVALID_INPUT", "displayId"),
    ("update-status", #"{"displayId":1,"status":"done","ifStatus":"spec"}"#, "STATUS_CONFLICT", "\"idea\""),
    ("update-status", #"{"displayId":7,"status":"done"}"#, "TASK_NOT_FOUND", "T-7"),
    ("query-tasks", #"{"status":["idea",1]}"#, "INVALID_INPUT", "status"),
    ("query-tasks", #"{"task":{}}"#, "INVALID_INPUT", "names no task"),
    ("query-tasks", #"{"stauts":"idea"}"#, "INVALID_INPUT", "Did you mean \"status\"?"),
    ("query-tasks", #"{"status":"finished"}"#, "INVALID_STATUS", "\"finished\""),
    (
      "query-tasks", #"{"projectId":"00000000-0000-4000-8000-000000000000","project":"Orbit"}"#, "PROJECT_NOT_FOUND",
      "00000000"
    ),
    ("create-task", #"{"project":"Orbit","name":" \n \r\n","type":"bug"}"#, "INVALID_INPUT", "blank"),
    ("create-task", #"{"project":"Orbit","name":"A","type":"bgu"}"#, "INVALID_TYPE", "Did you mean \"bug\"?"),
    ("create-task", #"{"project":"Orbti","name":"A","type":"bug"}"#, "PROJECT_NOT_FOUND", "Did you mean \"Orbit\"?"),
    ("create-task", #"{"projectId":"x","project":"Orbit","name":"A","type":"bug"}"#, "INVALID_INPUT", "projectId"),
    ("update-task", #"{"displayId":1,"name":"Valid","type":"nonsense"}"#, "INVALID_TYPE", "nonsense"),
    ("update-metadata", #"{"displayId":1,"metadata":{"ok":"1","ci.build":7}}"#, "INVALID_INPUT", "ci.build"),
    ("create-project", #"{"name":"A","description":"B","color":"red"}"#, "INVALID_INPUT", "#RRGGBB"),
    ("add-comment", #"{"displayId":1,"#, "INVALID_INPUT", "not JSON"),
    ("query-projects", "[]", "INVALID_INPUT", "object"),
    ("create-tsak", "{}", "INVALID_INPUT", "Did you mean \"create-task\"?"),
  ])
  func badInputGetsItsCodeAndWritesNothing(intent: String, input: String, code: String, hint: String) throws {
    let journal = try box.bytes(of: box.journal)
    let result = try box.run(["intent", intent, input])
    #expect(result.status == 1)
    #expect(try result.json["error"].string == code)
    #expect(try result.json["hint"].string?.contains(hint) == true)
    #expect(try box.bytes(of: box.journal) == journal)
  }

  @Test func bytesAreCheckedAndLimitsAreNamed() throws {
    func hint(_ bytes: some Sequence<UInt8>) throws -> String {
      try box.run(["intent", "add-comment", "-"], input: Array(bytes)).json["hint"].string ?? ""
    }
    func comment(_ count: Int) -> [UInt8] {
      JSON.object(["displayId": 1, "content": .string(String(repeating: "x", count: count))]).bytes
    }
    #expect(try hint(#"{"content":""#.utf8 + [0xFF] + #""}"#.utf8).contains("UTF-8"))
    #expect(try box.shell(#"transit intent query-tasks $'{"search":"\xff"}'"#).json["error"] == "INVALID_INPUT")
    #expect(try hint(String(repeating: "[", count: 65).utf8).contains("64"))
    #expect(try hint(comment(Limits.textBytes + 1)).contains("1 MiB"))
    #expect(try hint(comment(Limits.requestBytes)).contains("8 MiB"))
    #expect(try box.task(1).comments.isEmpty)
    #expect(try hint("\u{FEFF}{\r\n\"displayId\":1,\r\n\"content\":\"ok\"}\r\n".utf8).isEmpty)
    #expect(try hint(comment(Limits.textBytes)).isEmpty)
    #expect(try box.task(1).comments.map(\.text.utf8.count) == [2, Limits.textBytes])
  }
}
