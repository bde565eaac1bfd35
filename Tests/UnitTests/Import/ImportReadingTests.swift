import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitInterchange
import TransitPresentation

struct ImportReadingTests {
  private static let clean: String = """
    Name,Status,Type,Created,Completed,Description,Priority
    Café €5,Done,Bug,2026-01-15 09:30,2026-02-01,"Two, lines
    with ""quotes""\",High
    Second,In Progress,Story,2026-01-16,,,

    """

  private func imported(_ bytes: some Sequence<UInt8>, _ configure: (inout Importer) -> Void = { _ in }) throws
    -> [TaskRecord]
  {
    let box = try Sandbox { noon }
    var importer = Importer(zone: .utc, now: noon, user: me.author)
    importer.project = .name("Inbox")
    configure(&importer)
    try box.workspace.transfer.add(importer.plan(.file(Array(bytes))).batch, by: me)
    return try box.tasks().indices.map { try box.task($0 + 1) }
  }

  private func digest(_ tasks: [TaskRecord]) -> [String] {
    tasks.map { task in
      let parts = [
        task.summary.name, task.summary.status.rawValue, task.summary.type.rawValue, task.summary.created.text,
      ]
      return (parts + [task.summary.standing.completed?.text ?? "-", task.summary.description ?? "-"]).joined(
        separator: "|")
    }
  }

  @Test func aFileAsPeopleSaveItReadsLikeACleanOne() throws {
    func swap(_ pairs: (String, String)...) -> [UInt8] {
      Array(pairs.reduce(Self.clean) { $0.replacing($1.0, with: $1.1) }.utf8)
    }
    let windows = Self.clean.unicodeScalars.map { $0 == "€" ? 0x80 : UInt8($0.value) }
    let variants: [[UInt8]] = [
      swap(), [0xEF, 0xBB, 0xBF] + swap(),
      [0xFF, 0xFE] + Self.clean.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] },
      Self.clean.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 255)] }, windows, swap(("\n", "\r\n")), swap(("\n", "\r")),
      swap((",", ";"), ("Two;", "Two,")), swap((",", "\t"), ("Two\t", "Two,")), swap(("Name,Status", " TITLE ,status")),
      Array("```csv\n\(Self.clean)```\n".utf8), swap() + "Total,,,,,,12\n".utf8,
      swap((",", ", "), ("Two,  ", "Two, ")),
      swap(("Name,", "Summary\n\nMy backlog,,\nName,"), ("\nSecond", "\n,,,\n\nSecond")),
      swap(
        ("2026-01-15 09:30", "15/01/2026 9:30 AM"), ("2026-02-01", "01/02/26"), ("2026-01-16", "\"Jan 16th, 2026\"")),
    ]
    let expected = [
      "Café €5|done|bug|2026-01-15T09:30:00Z|2026-02-01T00:00:00Z|Two, lines\nwith \"quotes\"",
      "Second|in-progress|feature|2026-01-16T00:00:00Z|-|-",
    ]
    for (index, bytes) in variants.enumerated() { #expect(try digest(imported(bytes)) == expected, "variant \(index)") }
    #expect(try imported(swap())[0].metadata == ["priority": "High"])
    #expect(try imported("name\nOne, with a comma\n".utf8).map(\.summary.name) == ["One, with a comma"])
  }

  @Test(arguments: [
    "2024-05-14T08:53:33Z", "2024-05-14T10:53:33.000000123+02:00", "20240514T085333Z", "14/May/24 8:53:33 AM",
    "2024/05/14 08:53:33",
    "Tue May 14 2024 03:53:33 GMT-0500 (CDT)", "Tue, 14 May 2024 08:53:33 +0000", "14.05.2024 08:53:33",
    "5/14/2024 8:53:33 am", "1715676813",
    "45426.370520833", "May 14, 2024 12:53:33 AM (GMT-8)", "14/mai/24 8:53:33 AM",
    "mar., 14 de mayo de 2024 8:53:33 a. m.",
    "Di, 14. Mai 2024 um 08:53:33 Uhr", "terça-feira, 14 de maio de 2024 08:53:33",
  ])
  func datesAreReadInManySpellings(text: String) {
    #expect(SpelledDate(text)?.moment(order: nil, zone: .utc)?.text == "2024-05-14T08:53:33Z")
  }

  @Test(arguments: [
    ("name,created\nA,01/02/2026\n", "--date-order"), ("name,created\nA,13/01/2026\nB,01/13/2026\n", "line 3"),
    ("name,created\nA,2026-01-01\nB,2026-02-30\n", "Line 3"), ("name,status\nA,Done\nB,In QA\n", "\"In QA\" (line 3)"),
    ("name,status\n\"A\nB\",Done\n,Done\n", "Line 4"), ("name,status\nA,Done,extra\n", "Line 2"),
    ("name,status\nA,Done\n\"B,Done\n", "Line 3"),
    ("name,created\nA,26-02-08\n", "ymd"), ("Summary,Issue key\nA,K-1\nB,K-1\n", "line 2"),

    (#"[{"what":"A"}]"#, #"--column "what=name""#), ("- [ ] A\n- [?] B\n", "\"[?]\" (line 2)"),
    ("what,why\nA,B\n", "name, title or summary"), ("{\"title\":\"A\"}\n{\"title\":}\n", "Line 2"),
    ("[{\"title\":\"A\"},\n7]", "Line 2"),
    (
      "Key,Matter,Type,Status\nK-1,Login fails,Bug,Open\nK-2,Update deps,Task,Open\nK-3,Slow,Bug,Open\n",
      "name, title or summary"
    ),
  ])
  func doubtIsReportedAndNeverGuessed(text: String, cause: String) {
    #expect(refusal { try imported(text.utf8) }?.shellHint.contains(cause) == true)
  }

  @Test func cellsOfTheWrongShapeAreKeptAsText() throws {
    let task = try imported("name,metadata,comments\nA,[1],{}\n".utf8)[0]
    #expect(task.metadata == ["metadata": "[1]"])
    #expect(task.comments.map(\.text) == ["{}"])
  }

  @Test func recordsAreNotMistakenForHeadersWrappersOrIssues() throws {
    #expect(try imported("Name,Owner\nA,me\nSummary,Notes\n".utf8).map(\.summary.name) == ["A", "Summary"])
    let tasks = try imported(
      #"{"items":[],"name":"A"} {"number":7,"title":"B","description":"Kept","status":"spec"}"#.utf8)
    #expect(tasks.map(\.summary.name) == ["A", "B"])
    #expect(tasks[1].summary.description == "Kept")
    #expect(tasks[1].summary.status == .spec)
  }

  @Test(arguments: [
    #"{"name":"Group","tasks":[{"name":"A"},{"name":"B"}]}"#,
    #"{"title":"Group","chores":[{"title":"A"},{"title":"B"}]}"#,
    #"{"projects":[{"name":"P","tasks":[{"name":"A"},{"name":"B"}]}]}"#, #"{"a":{"title":"A"},"b":{"title":"B"}}"#,
    #"{"data":{"issues":{"edges":[{"node":{"title":"A"}},{"node":{"title":"B"}}]}}}"#,
    #"[{"content":"A"},{"content":"B"}]"#,
    #"[{"items":[{"title":"A"}]},{"items":[{"title":"B"}]}]"#, "Item,Size\nA,1\nB,2\n",
    "Tâche;État\nA;À faire\nB;Terminé\n",
    "[ ] A\n[x] B\n", "# To do\n\n* A\n* B\n", "-[ ] A\r-[] B\r", "name,notes\nA,\"x\n- [ ] y\"\nB,\n",
    "Sprint 12\nName,Orbit\n\nTitle,Status\nA,Done\nB,Done\n", ",Name,Type\n1,A,Task\n2,B,Bug\n",
    #"[{"uuid":"u1","entry":"20250101T000000Z","description":"A","name":"own"},{"uuid":"u2","entry":"20250101T000000Z","description":"B"}]"#,
  ])
  func theNameComesFromTheRightPlace(text: String) throws {
    #expect(try imported(text.utf8).map(\.summary.name) == ["A", "B"])
  }

  @Test func oneLineOfBeadsTellsTheFormatOfAll() throws {
    let tasks = try imported(#"{"id":"or-1","title":"A"} {"id":"or-2","title":"B","issue_type":"bug"}"#.utf8)
    #expect(tasks.map { $0.metadata["import.source"] } == ["beads", "beads"])
  }

  @Test func aReopenedTaskKeepsItsEndDate() throws {
    let task = try imported("name,status,completed\nA,Doing,2026-01-02\n".utf8)[0]
    #expect(task.summary.standing.completed == nil)
    #expect(task.metadata["import.ended"] == "2026-01-02")
  }

  @Test func aChecklistIsReadByItsTicks() throws {
    let tasks = try imported(
      "| Task | Done | Created |\n|---|:-:|---|\n| A | x | n/a |\n| B | FALSE | 2026-01-02 |\n".utf8)
    #expect(tasks.map { "\($0.summary.name) \($0.summary.status)" } == ["A done", "B idea"])
  }

  @Test func flagsSettleDatesAndStatuses() throws {
    #expect(
      try imported("name,created\nA,26-02-08\n".utf8) { $0.dateOrder = .ymd }[0].summary.created.text
        == "2026-02-08T00:00:00Z")
    let tasks = try imported("name,status,created\nA,In QA,01/02/2026\n".utf8) {
      $0.dateOrder = .dmy
      $0.statuses = ["in qa": .readyForReview]
    }
    #expect(digest(tasks) == ["A|ready-for-review|feature|2026-02-01T00:00:00Z|-|-"])
  }

  @Test func jiraKeepsRepeatedColumnsAndResolutions() throws {
    let tasks = try imported(
      """
      Summary,Issue key,Issue id,Issue Type,Status,Project name,Resolution,Created,Resolved,Labels,Labels,Comment,Comment
      Slow search,LAN-1,9001,Bug,Closed,Lantern,Won't Do,03/Mar/25 09:05,04/Mar/25 1:00 PM,speed,api,03/Mar/25 10:00;builder;Seen; twice,
      """.utf8)
    #expect(digest(tasks) == ["Slow search|abandoned|bug|2025-03-03T09:05:00Z|2025-03-04T13:00:00Z|-"])
    #expect(tasks[0].metadata["labels"] == "speed, api")
    #expect(tasks[0].metadata["import.id"] == "LAN-1")
    #expect(
      tasks[0].comments.map { "\($0.author.name) \($0.date.text) \($0.text)" } == [
        "builder 2025-03-03T10:00:00Z Seen; twice"
      ])
  }

  @Test func linearKeepsStartDatesAndShortRows() throws {
    let tasks = try imported(
      """
      ID,Team,Title,Status,Labels,Cycle Number,Created,Started,Completed,Canceled,Roadmaps
      OR-7,Core,'=1+1,Done,"Bug, UI",,2025-03-01T00:00:00Z,2025-03-02T00:00:00Z,2025-03-05T00:00:00Z,
      """.utf8)
    #expect(digest(tasks) == ["=1+1|done|bug|2025-03-01T00:00:00Z|2025-03-05T00:00:00Z|-"])
    #expect(tasks[0].path.map(\.status) == [.idea, .inProgress, .done])
  }

  @Test func githubPagesAndBeadsLinesAreRead() throws {
    let github = try imported(
      """
      [{"number":1,"title":"Open one","body":null,"state":"open","comments":3,"labels":[{"name":"bug"}],"created_at":"2025-01-01T00:00:00Z"},
       {"number":2,"title":"A pull","state":"open","pull_request":{}}]
      [[{"number":3,"title":"Dropped","state":"CLOSED","stateReason":"NOT_PLANNED","createdAt":"2025-01-02T00:00:00Z",
         "closedAt":"2025-01-03T00:00:00Z","comments":[{"author":{"login":"app/ci","is_bot":true},"body":"Stale","createdAt":"2025-01-03T00:00:00Z"}]}]]
      """.utf8)
    #expect(
      digest(github) == [
        "Open one|idea|bug|2025-01-01T00:00:00Z|-|-",
        "Dropped|abandoned|feature|2025-01-02T00:00:00Z|2025-01-03T00:00:00Z|-",
      ])
    #expect(github[1].comments.map(\.author) == [Author("app/ci", as: .agent)])
    let beads = try imported(
      """
      {"id":"or-1.2","title":"Bead","notes":"N","status":"in_progress","priority":0,"issue_type":"task","created_at":"2025-01-01T01:00:00.5+01:00","dependencies":[{"depends_on_id":"or-9","type":"blocks"}]}
      {"_type":"memory","key":"k"}
      {"id":"or-3","title":"Gone","status":"tombstone","issue_type":"task"}
      """.utf8)
    #expect(digest(beads) == ["Bead|in-progress|chore|2025-01-01T00:00:00Z|-|## Notes\n\nN"])
    #expect(beads[0].metadata["priority"] == "urgent")
    #expect(beads[0].metadata["dependencies"] == "or-9")
  }

  @Test func formulasStayTextAndComeBackUnchanged() throws {
    let cells = ["=SUM(A1)", "+1", "-x", "@me", "'=quoted", "'plain", " =spaced", "a\"b,c\r\nd", ""]
    let row = CSV.row(cells)
    #expect(row.hasPrefix("'=SUM(A1),'+1,'-x,'@me,''=quoted,'plain,' =spaced,"))
    var reader = CSV(Array(("header\n" + row).utf8), delimiter: UInt8(ascii: ","))
    _ = try reader.next()
    #expect(try reader.next()?.cells == cells)
  }

  @Test(arguments: [
    ("id,title,last_state\n1,A,Closed\n2,B,Open\n", [Status.done, .idea]),
    ("name,completed,completed_at,State\nA,true,2026-03-02T10:00:00Z,\nB,false,,Office supplies\n", [.done, .idea]),
    (
      "Summary,Issue key,Status,Status Category,Resolution\nA,K-1,Aborted,Done,\nB,K-2,Closed,Done,Withdrawn\n",
      [.abandoned, .abandoned]
    ),
    ("## Done\n- A\n\nLater:\n- B\n- ~~C~~\n", [.done, .idea, .abandoned]),
    ("Title,Current State,Task,Task Status\nA,started,one,completed\n", [.inProgress]),
    ("Subject,Status,% Done\nA,New,0\nB,Closed,100\n", [.idea, .done]),
    (#"{"columns":[{"name":"Doing","cards":[]},{"name":"Done","cards":[{"title":"B"}]}]}"#, [.done]),
    ("Título,Estado\nA,En curso\nB,Concluído\n", [.inProgress, .done]),
    (#"{"doing":[{"title":"A"}],"done":[{"title":"B"}]}"#, [.inProgress, .done]),
  ])
  func theStatusComesFromTheRightPlace(text: String, statuses: [Status]) throws {
    #expect(try imported(text.utf8).map(\.summary.status) == statuses)
  }

  @Test func aBeadsProjectIsThePrefixOfItsIds() throws {
    let ids = ["app-mol-x9", "app-wisp-k3", "my-tool-a1.2", "my-tool-crew-b2"]
    let text = ids.map { #"{"id":"\#($0)","title":"A","issue_type":"task"}"# }.joined()
    let plan = try Importer(zone: .utc, now: noon, user: me.author).plan(.file(Array(text.utf8)))
    #expect(plan.batch.tasks.map(\.draft.project) == ["app", "app", "my-tool", "my-tool"].map(ProjectReference.name))
  }

  @Test func numbersThatASpreadsheetRewroteKeepTheirMeaning() throws {
    let tasks = try imported("TYPE,CONTENT,PRIORITY,INDENT\ntask,A,1.0,1.0\ntask,B,4.0,2.0\n".utf8)
    #expect(tasks.map(\.summary.priority) == [.urgent])
    #expect(tasks[0].summary.description == "## Subtasks\n\n- [ ] B")
  }

  @Test(arguments: [
    ("- 1.5 GB limit\n", "1.5 GB limit"), ("---\nid: A-1\ntitle: Fix #12 now\nstatus: Done\n---\n", "Fix #12 now"),
  ])
  func aNameIsNotCut(text: String, name: String) throws {
    #expect(try imported(text.utf8).map(\.summary.name) == [name])
  }

  @Test func cellsAreReadAsTheirToolsSpellThem() throws {
    var importer = Importer(zone: Zone { _ in 9 * 3600 }, now: noon, user: me.author)
    importer.project = .name("Inbox")
    let text = "Title,Created At (UTC),Tags,Priority\nA,2026-01-05 23:30:00,\"[web,ui]\",p0 - Critical\nB,,[],Soonish\n"
    let plan = try importer.plan(.file(Array(text.utf8)))
    #expect(plan.batch.tasks[0].created.text == "2026-01-05T23:30:00Z")
    #expect(
      plan.batch.tasks.map { [$0.draft.metadata["labels"], $0.draft.metadata["priority"]] } == [
        ["web,ui", "urgent"], [nil, "Soonish"],
      ])
    #expect(
      plan.log.notes.map(\.text) == ["The priority \"Soonish\" is unknown. It is kept as text, and counts as not set."])
  }
}
