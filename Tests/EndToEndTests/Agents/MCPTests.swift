import JSONKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

struct MCPTests {
  private static let meta: JSON = [
    "io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": [:],
    "io.modelcontextprotocol/clientInfo": ["name": "modern-agent", "version": "1"],
  ]

  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("First")
  }

  private func request(_ method: String, _ parameters: JSON = [:], id: JSON = 1) -> String {
    JSON.object(["jsonrpc": "2.0", "id": id, "method": .string(method), "params": parameters]).text
  }

  private func handshake(_ version: String = "2025-11-25") -> String {
    request(
      "initialize",
      ["protocolVersion": .string(version), "capabilities": [:], "clientInfo": ["name": "old-agent", "version": "1"]],
      id: 0)
  }

  private func call(_ tool: JSON, _ arguments: JSON) -> String {
    request("tools/call", ["name": tool, "arguments": arguments, "_meta": Self.meta])
  }

  private func serve(_ lines: String...) throws -> [JSON] {
    try box.run(["mcp"], input: Array(lines.joined(separator: "\r\n").utf8)).succeeded().output.split(separator: 10).map
    { try JSON(parsing: Array($0)) }
  }

  @Test func theHandshakeRevisionsAreServed() throws {
    let answers = try serve(
      request("ping", id: "p"), request("tools/list"), handshake("2024-11-05"),
      #"{"jsonrpc":"2.0","method":"notifications/initialized"}"#,
      request("tools/call", ["name": "add_comment", "arguments": ["displayId": 1, "content": "Hi"]]),
      handshake("2026-07-28"),
      handshake("2025-03-26"), "[\(request("ping", id: 5)),\(request("nothing", id: 6))]")
    #expect(answers.count == 7)
    #expect(answers[0] == ["jsonrpc": "2.0", "id": "p", "result": [:]])
    #expect(answers[1]["error"]["code"] == -32602)
    #expect(
      [answers[2]["result"]["protocolVersion"], answers[4]["result"]["protocolVersion"]] == [
        "2024-11-05", "2025-11-25",
      ])
    #expect(answers[2]["result"]["instructions"].string?.contains("ready-for-review") == true)
    #expect(try box.task(1).comments.map(\.author) == [Author("old-agent", as: .agent)])
    #expect(answers[6].array?.map { $0["id"] } == [5, 6])
  }

  @Test func theModernRevisionNeedsNoHandshake() throws {
    let future: JSON = [
      "io.modelcontextprotocol/protocolVersion": "2099-01-01", "io.modelcontextprotocol/clientCapabilities": [:],
    ]
    let answers = try serve(
      request("tools/list", ["_meta": Self.meta]), request("server/discover", ["_meta": Self.meta]),
      request("server/discover"),
      request("tools/list", ["_meta": future]), call("update_task_status", ["displayId": 9, "status": "done"]),
      call("no_tool", [:]))
    let tools = try #require(answers[0]["result"]["tools"].array)
    #expect(tools.count == 14)
    #expect(answers[0].bytes.count < 16_000)
    #expect(
      tools.filter { $0["annotations"]["readOnlyHint"] == true }.map { $0["name"] } == [
        "query_tasks", "query_projects", "check_in",
      ])
    #expect(tools.allSatisfy { $0["inputSchema"]["type"] == "object" && $0["outputSchema"]["type"] == "object" })
    let discovery = answers[1]["result"]
    #expect((500..<2000).contains(discovery["instructions"].string?.utf8.count ?? 0))
    #expect(
      [discovery["resultType"], discovery["supportedVersions"], discovery["ttlMs"], discovery["cacheScope"]] == [
        "complete", ["2026-07-28"], 0, "private",
      ])
    #expect([2, 3, 5].map { answers[$0]["error"]["code"] } == [-32602, -32022, -32602])
    #expect(answers[4]["result"]["isError"] == true)
    #expect(answers[4]["result"]["resultType"] == "complete")
    #expect(
      try JSON(parsing: answers[4]["result"]["content"].array?[0]["text"].string ?? "")["error"] == "TASK_NOT_FOUND")
  }

  @Test(arguments: [false, true]) func viewsAndPromptsAreServedInBothEras(isModern: Bool) throws {
    func ask(_ method: String, _ parameters: JSONObject = [:]) throws -> JSON {
      try serve(handshake(), request(method, .object(parameters + (isModern ? ["_meta": Self.meta] : [:]))))[1]
    }
    let capabilities = try (isModern ? ask("server/discover") : serve(handshake())[0])["result"]["capabilities"]
    #expect(
      capabilities == [
        "tools": [:], "resources": [:], "prompts": [:], "extensions": ["io.modelcontextprotocol/ui": [:]],
      ])
    let links =
      try ask("tools/list")["result"]["tools"].array?.compactMap { $0["_meta"]["ui"]["resourceUri"].string } ?? []
    #expect(
      try ask("resources/list")["result"]["resources"].array?.compactMap { $0["uri"].string }.sorted() == links.sorted()
    )
    #expect(links.count == 3)
    for link in links {
      let page = try #require(
        try ask("resources/read", ["uri": .string(link)])["result"]["contents"].array?[0]["text"].string)
      #expect(page.hasSuffix("</html>\n") && !page.contains("{{script}}") && !page.contains("://"))
    }
    let unknown = try ask("resources/read", ["uri": "ui://transit/none.html"])["error"]
    #expect([unknown["code"], unknown["data"]["uri"]] == [isModern ? -32602 : -32002, "ui://transit/none.html"])

    let prompt = try ask("prompts/get", ["name": "check-in", "arguments": ["project": "Orbit", "since": ""]])
    #expect(
      prompt["result"]["messages"].array?[0]["content"]["text"].string?.hasSuffix(#"{"project":"Orbit"}"#) == true)
    for bad: JSONObject in [["name": "none"], ["name": "next-task", "arguments": ["since": "1d"]]] {
      #expect(try ask("prompts/get", bad)["error"]["code"] == -32602)
    }
  }

  @Test func theLoopsToolsAreNotDestructive() throws {
    let tools = try serve(request("tools/list", ["_meta": Self.meta]))[0]["result"]["tools"].array ?? []
    let destructive = tools.filter {
      $0["annotations"]["readOnlyHint"] != true && $0["annotations"]["destructiveHint"] != false
    }
    #expect(destructive.map { $0["name"] } == ["update_task", "update_metadata", "respond"])
  }

  @Test func aServerInTheHomeFolderUsesTheClientsRootsOrCwd() throws {
    try box.shell("git init -q 'my blog' && mkdir notes && transit project add Blog -d Posts --repo \"$PWD/my blog\"")
      .succeeded()
    let opening = request("initialize", ["protocolVersion": "2025-11-25", "capabilities": ["roots": [:]]])
    let opened = #"{"jsonrpc":"2.0","method":"notifications/initialized"}"#
    let changed = #"{"jsonrpc":"2.0","method":"notifications/roots/list_changed"}"#
    func roots(_ id: JSON, _ folders: String...) -> String {
      let list = folders.map { JSON.object(["uri": .string("file://\(box.root)/\($0)")]) }
      return JSON.object(["jsonrpc": "2.0", "id": id, "result": ["roots": .array(list)]]).text
    }
    func create(_ more: JSONObject = [:]) -> String {
      request("tools/call", ["name": "create_task", "arguments": .object(["name": "Post", "type": "chore"] + more)])
    }
    let answers = try serve(
      opening, opened, create(), roots("roots-1", "notes", "my%20blog", "missing"), changed, roots("roots-2", "notes"),
      create(), changed, create(["cwd": .string(box.root + "/my blog")]))
    #expect(answers.filter { $0["method"] == "roots/list" }.map { $0["id"] } == ["roots-1", "roots-2", "roots-3"])
    #expect(answers.compactMap { $0["result"]["isError"].bool } == [false, true, false])
    #expect(try box.json("list", "-p", "Blog").array?.count == 2)
  }

  @Test func aClientThatNeverListsItsRootsIsServed() throws {
    let client = try MCPClient("forgetful", in: box)
    _ = try client.request("initialize", ["protocolVersion": "2025-11-25", "capabilities": ["roots": [:]]])
    try client.notify("notifications/initialized")
    #expect(try client.call("query_tasks")["total"] == 1)
  }

  @Test func aLongClaimHasItsNotesFirstAndEachWaitHasANewCursor() throws {
    try box.edit(1, TaskEdit(description: String(repeating: "A long line.\n", count: 4500), comment: "Keep the API."))
    let client = try MCPClient("gemini-cli-mcp-client", in: box)
    #expect(try client.call("claim_task", ["displayId": 1]).text.prefix(1000).contains("Keep the API."))
    try client.call("ask_person", ["displayId": 1, "question": "When?"])
    var cursors: [JSON] = [.null]
    for _ in 1...6 {
      cursors.append(
        try client.call("wait_for_reply", ["displayId": 1, "seconds": 0, "cursor": cursors.last ?? .null])["cursor"])
    }
    #expect(Set(cursors.compactMap(\.string)).count == 6)
  }

  @Test func eachFrontEndGivesItsOwnWayOut() throws {
    try box.transit("project", "archive", "Orbit")
    let input: JSON = ["project": "Orbit", "name": "Late", "type": "bug"]
    let answer = try serve(call("create_task", input))[0]["result"]["content"].array?[0]["text"].string
    let cause = "The project \"Orbit\" is archived."
    #expect(
      try JSON(parsing: answer ?? "")["hint"].string
        == cause + " Use another project, or ask the user to bring this one back.")
    #expect(
      try box.intent("create-task", input)["hint"].string == cause + " Bring it back with `transit project unarchive`.")
  }

  @Test func aBadLineIsAnsweredAndServingGoesOn() throws {
    let huge = String(repeating: "x", count: Limits.requestBytes + 1)
    let answers = try serve(
      "{oops", "", "[]", "7", #"{"id":3}"#, #"{"id":4,"result":{}}"#, huge, request("nothing"), request("ping"))
    #expect(answers.map { $0["error"]["code"] } == [-32700, -32600, -32600, -32600, -32600, -32601, .null])
    #expect(answers[4]["error"]["message"].string?.contains("8 MiB") == true)
  }

  @Test func aQueryGivesFiftyRowsAndSaysThatThereAreMore() throws {
    for index in 2...60 { try box.seed("Task \(index)") }
    let results = try serve(call("query_tasks", [:]), call("query_tasks", ["offset": 50])).map { $0["result"] }
    let pages = results.map { $0["structuredContent"] }
    #expect(
      pages.map { [JSON($0["tasks"].array?.count), $0["total"], $0["hasMore"], $0["nextOffset"]] } == [
        [50, 60, true, 50], [10, 60, false, .null],
      ])
    #expect(results[0]["content"] == [["type": "text", "text": .string(pages[0].text)]])
  }

  @Test func aHandoffReachesTheBoardAndAKeyReleasesTheWaitingAgent() throws {
    let screen = try Terminal.board(box)
    _ = try serve(
      call("create_task", ["project": "Orbit", "name": "From afar", "type": "bug"]),
      call("update_task_status", ["displayId": 2, "status": "ready-for-review", "comment": "Please look"]))
    try screen.see("From afar", in: "In Progress")
    try screen.see("Review")
    let waiter = try Server([Sandbox.binary, "wait", "2", "--until", "done"], in: box, output: box.root + "/out")
    try eventually("the agent to block") {
      try box.shell("grep -q '^inotify' /proc/$1/fdinfo/*", "\(waiter.id)").status == 0
    }
    #expect(waiter.exitStatus == nil)
    try screen.press("!", "L")
    try eventually("the agent to go on") { waiter.exitStatus == 0 }
    #expect(try box.shell("cat out").text == "T-2 is done\n")
    #expect(try box.task(2).history.map(\.author.name) == ["modern-agent", "modern-agent", "me"])
  }
}
