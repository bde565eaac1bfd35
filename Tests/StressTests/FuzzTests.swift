import JSONKit
import TerminalKit
import TestSupport
import Testing
import TransitCLI
import TransitDomain
import TransitInterchange
import TransitMCP

struct FuzzTests {
  private static let splices: [[UInt8]] =
    [
      "\"", "\\", ",", ";", "\n", "\r", "\0", "{", "[", "]", "}", ":", "-", "--", "=", "\u{1B}", "\u{1B}[",
      "9999999999999999999", "1e999", "null",
      "\u{301}", "写", "\\ud800", " ", "0", "T", "/",
    ].map { Array($0.utf8) } + [[0xFF], [0xC3], [0xFF, 0xFE]]

  /// Feeds mutations of the samples to `body`.
  func fuzz(_ name: String, count: Int, _ samples: [String], _ body: ([UInt8], inout Dice) throws -> Void)
    rethrows
  {
    var dice = Dice(seed: 6)
    for _ in 0..<scaled(count) {
      var bytes = Array(dice.pick(samples).utf8)
      for _ in 0...dice.below(4) {
        let start = dice.below(bytes.count + 1)
        let range = start..<min(bytes.count, start + dice.pick([0, 1, 1, 3, 20]))
        bytes.replaceSubrange(
          range,
          with: dice.pick([dice.pick(Self.splices), [UInt8(dice.below(256))], [], Array(bytes[range] + bytes[range])]))
      }
      try body(bytes, &dice)
    }
    tell("\(scaled(count)) mutations of \(name)")
  }

  @Test func keys() {
    fuzz(
      "terminal input", count: 50_000,
      ["a写\u{1B}[1;5C\u{1B}[<32;10;20M\u{1B}[200~x\ny\u{1B}[201~\u{1B}]11;rgb:1/22/333\u{7}\u{1B}OA👨‍👩‍👧"]
    ) { bytes, dice in
      var whole = InputDecoder()
      var split = InputDecoder()
      var field = TextField(multiline: true)
      let cut = dice.below(bytes.count)
      let inputs = whole.decode(bytes) + whole.flush()
      #expect(split.decode(Array(bytes[..<cut])) + split.decode(Array(bytes[cut...])) + split.flush() == inputs)
      for case .key(let key) in inputs { field.receive(key, width: 4) }
      var grid = Grid(width: 5, height: 2)
      field.draw(on: &grid, in: grid.bounds, style: Style(), focused: true)
      #expect(grid.lines.allSatisfy { $0.printable == $0 })
    }
  }

  @Test func json() {
    fuzz("JSON", count: 50_000, [#"{"a":[1,-2.5e3,true,null,{"b":"é\n\u00e9\ud83d\ude80"}],"":{}}"#]) { bytes, _ in
      guard let value = try? JSON(parsing: bytes) else { return }
      #expect((try? JSON(parsing: value.bytes)) == value)
    }
  }

  @Test func dates() {
    let samples = [
      "2024-05-14T10:53:33.25+02:00", "20240514T085333Z", "14/May/24 8:53 PM",
      "Tue May 14 2024 03:53:33 GMT-0500 (CDT)", "5/14/24", "45426.37", "1715676813",
    ]
    fuzz("dates", count: 50_000, samples) { bytes, dice in
      guard
        let moment = SpelledDate(String(decoding: bytes, as: UTF8.self))?.moment(
          order: dice.pick([nil, .dmy, .mdy]), zone: .utc)
      else { return }
      #expect(Timestamp(text: moment.preciseText) == moment)
    }
  }

  @Test func importedFiles() throws {
    let source = try Sandbox()
    try source.seed("One", .done, metadata: ["k": "v"])
    let samples =
      try [
        "Title\n\nname;status;created;Labels;Labels\r\n\"A \"\"b\"\"\nc\";Done;13/01/2026;x;y\r\n'=B;open;;;\r\n",
        #"[{"uuid":"a","description":"T","status":"pending","entry":"20250101T000000Z","annotations":[{"entry":"20250101T000000Z","description":"n"}]}]"#,
        #"{"id":"x-1","title":"B","issue_type":"bug","comments":[{"text":"c"}]}"# + "\n"
          + #"[{"number":1,"title":"G","state":"closed","url":"h://a/b/issues/1"}]"#,
        try source.transit("export"), try source.transit("export", "--format", "csv"),
      ]
      + (ImportFixtures.names.filter { $0 != "backlog" } + ["backlog/tasks/lan-2 - Search-logs.md"]).map {
        String(decoding: try source.bytes(of: ImportFixtures.folder + "/" + $0), as: UTF8.self)
      }
    var importer = Importer(zone: .utc, now: .current(), user: Author("me"))
    importer.project = .name("Inbox")
    let target = try Sandbox()
    fuzz("files to import", count: 50_000, samples) { bytes, _ in
      do throws(TransitError) {
        try target.workspace.transfer.add(importer.plan(.file(bytes)).batch, dryRun: true, by: .user("me"))
      } catch {
        #expect(error.isRefusal, "\(error)")
      }
    }
  }

  @Test func arguments() {
    fuzz(
      "command lines", count: 30_000,
      ["add Name -p Orbit -tbug --meta=a=b --json", "--home x sync setup -- -u", "wait 1 --until done --timeout 3"]
    ) { bytes, _ in
      let words = bytes.split(separator: 0x20).map { String(decoding: $0, as: UTF8.self) }
      do throws(UsageError) {
        let reading = try CommandLineReading(words)
        try reading.validate()
        #expect(reading.operands.allSatisfy(words.contains))
      } catch {
        #expect(!error.message.isEmpty)
      }
    }
  }

  @Test func protocolLines() throws {
    let box = try Sandbox()
    try box.seed("One")
    var dispatcher = try Dispatcher(workspace: box.workspace)
    let calls = [
      #""query_tasks","arguments":{"status":["idea"],"limit":5,"offset":9223372036854775807,"search":"o"}"#,
      #""update_task_status","arguments":{"task":{"displayId":1},"status":"done","ifStatus":"idea"}"#,
      #""update_metadata","arguments":{"displayId":1,"metadata":{"k":null}}"#,
    ].map { #"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":\#($0)}}"# }
    let handshake =
      #"{"jsonrpc":"2.0","id":"a","method":"initialize","params":{"protocolVersion":"2025-03-26","clientInfo":{"name":"x"}}}"#
    try fuzz("MCP lines", count: 30_000, calls + [handshake, "[\(calls[0])]"]) { bytes, _ in
      guard let answer = dispatcher.answer(bytes) else { return }
      for each in try JSON(parsing: answer.bytes).array ?? [answer] {
        #expect(each["result"].isNull != each["error"].isNull)
      }
    }
    #expect(try box.store.verify() >= 2)
  }
}
