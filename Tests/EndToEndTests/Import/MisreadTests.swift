import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

struct MisreadTests {
  private let box: Sandbox

  init() throws { box = try Sandbox() }

  @discardableResult
  private func run(_ bytes: some Sequence<UInt8>, _ options: String...) throws -> ChildProcess.Result {
    try box.run(["import", "-", "-p", "Garden"] + options, input: Array(bytes))
  }

  private func imported(_ text: String) throws -> [TaskRecord] {
    try run(text.utf8).succeeded()
    return try box.records()
  }

  @Test(arguments: [
    ("TYPE,CONTENT,PRIORITY,INDENT\ntask,Dig,1,1\ntask,Sow beans, peas, leeks,2,1\ntask,Water,1,1\n", 3),
    ("Title,Status,Notes\nDig,open,\nSow beans, open,open,\nWater,open,\n", 3),
    ("Title;Owner\nTask;list;me\nDig;me\nWater;me\n", 2),
    ("Issue key,Summary,Status\nG-1,Task, summary, name,Done\nG-2,Dig,Done\n", 2),
    ("| Title | Status |\n|---|---|\n| Dig | open |\n| Task | or | open |\n", 4),
  ])
  func aRowWithTooManyCellsIsRefusedByItsLine(text: String, line: Int) throws {
    let result = try run(text.utf8)
    #expect(result.status == 1 && result.errors.contains("Line \(line): it has"))
    #expect(try box.tasks().isEmpty)
  }

  @Test func aSeparatorAtTheEndOfEveryRowIsHarmless() throws {
    #expect(try imported("Title,Status\nDig,open,\nWater,done,\n").map(\.summary.status) == [.idea, .done])
  }

  @Test func textThatIsNotUnicodeIsNamedAndCanBeGivenItsEncoding() throws {
    let cyrillic = Array("title\n".utf8) + [0xD1, 0xE0, 0xE4, 0x0A]
    let guessed = try run(cyrillic, "--dry-run")
    #expect(
      guessed.text.contains("Ñàä") && guessed.errors.contains("Windows-1252") && guessed.errors.contains("--encoding"))
    for name in ["klingon", "UTF-8//IGNORE", "--list", ""] {
      #expect(try run(cyrillic, "--encoding=" + name).errors.contains("such as Windows-1251"))
    }
    #expect(try run(cyrillic, "--encoding", "utf-8").errors.contains("Line 2: it is not valid utf-8"))
    #expect(try run(cyrillic, "--encoding", "cp1251").errors == "" && box.tasks().map(\.name) == ["Сад"])
  }

  @Test(arguments: [
    "Date modified", "Last edited", "modification_date", "updatedOn", "Zuletzt geändert am", "Fecha de modificación",
  ])
  func theDayOfTheLastChangeIsFoundUnderAnyTitle(title: String) throws {
    let task = try imported("Title,Date of creation,\(title),Status\nDig,2026-03-01,2026-04-05,closed\n")[0].summary
    #expect(task.created.text.hasPrefix("2026-03-01") && task.standing.completed?.text.hasPrefix("2026-04-05") == true)
  }

  @Test(arguments: ["None", "(none)", "N/A", "#N/A", "null", "-", "Keine", "aucun"])
  func aWordForNothingIsNoValue(word: String) throws {
    let cells = Array(repeating: word, count: 6).joined(separator: ",")
    let tasks = try imported(
      "Title,Milestone,Labels,Priority,Due,Project,Status\nDig,\(cells)\nSow,No milestone,No label,,,,\n")
    #expect(tasks.map(\.metadata) == [[:], [:]])
    #expect(try box.json("project", "list").array?.map { $0["name"] } == ["Garden"])
  }

  @Test(arguments: ["Etiketten", "Schlagwörter", "Libellés", "Keywords", "Label(s)"])
  func labelsAreFoundUnderAnyTitle(title: String) throws {
    #expect(try imported("Titel,\(title)\nGraben,\"Beet,Nord\"\n")[0].summary.labels == ["Beet", "Nord"])
  }

  @Test(arguments: ["\u{A0}", "\u{202F}", "\u{2003}", "\u{3000}", " \u{200B}"])
  func anUnusualSpaceDoesNotHideAnItem(space: String) throws {
    let tasks = try imported("#_Beds\n\n-_[_]_Dig\n__- [x] Mark it out\n- [x]_Sow\n".replacing("_", with: space))
    #expect(
      tasks.map { "\($0.summary.name) \($0.summary.status) \($0.summary.checklist.total)" } == [
        "Dig idea 1", "Sow done 0",
      ])
  }

  @Test(arguments: [
    ("Not a bug: moss is fine", Status.abandoned), ("Duplicate of g-7", .abandoned), ("wontfix", .abandoned),
    ("Won't fix - too wet", .abandoned), ("Removed the duplicate bed", .done),
    ("Invalid seeds are now sorted out", .done),
  ])
  func theReasonForClosingDecidesBetweenDoneAndAbandoned(reason: String, status: Status) throws {
    let issue: JSON = [
      "id": "g-1", "title": "Dig", "status": "closed", "issue_type": "task", "close_reason": .string(reason),
    ]
    #expect(try imported(issue.text)[0].summary.status == status)
  }

  private func trelloBoard(cards: [JSON], actions: [JSON] = []) -> String {
    let lists: JSON = [["id": "L1", "name": "To do"], ["id": "L2", "name": "Done"]]
    return (["name": "Garden", "lists": lists, "cards": .array(cards), "actions": .array(actions)] as JSON).text
  }

  @Test func aTrelloCardIsDoneWhenItEnteredItsListAndKeepsItsCreator() throws {
    let card: JSON = [
      "id": "c1", "name": "Dig", "idList": "L2", "closed": true, "dateLastActivity": "2026-09-09T09:00:00Z",
    ]
    let actions: [JSON] = [
      [
        "type": "updateCard", "date": "2026-09-09T09:00:00Z", "data": ["card": ["id": "c1"], "old": ["closed": false]],
      ],
      [
        "type": "updateCard", "date": "2026-04-05T09:00:00Z",
        "data": ["card": ["id": "c1"], "listAfter": ["id": "L2"]],
      ],
      [
        "type": "createCard", "date": "2026-03-01T09:00:00Z", "memberCreator": ["fullName": "gardener"],
        "data": ["card": ["id": "c1"], "list": ["id": "L1"]],
      ],
    ]
    let task = try imported(trelloBoard(cards: [card], actions: actions))[0]
    #expect(
      task.summary.standing.completed?.text == "2026-04-05T09:00:00Z" && task.history[0].author.name == "gardener")
  }

  @Test func aRecordThatSharesItsLineIsNamed() throws {
    let board = trelloBoard(cards: [
      ["id": "c1", "name": "Dig", "idList": "L1"], ["id": "c2", "name": "", "idList": "L1"],
    ])
    #expect(try run(board.utf8).errors.contains(#"Line 1, card 2 (id "c2")"#))
    #expect(
      try run(#"[{"title": "Dig"}, {"title": "Sow", "status": "wet"}]"#.utf8).errors.contains(
        #"record 2 (title "Sow")"#))
  }

  @Test func aRowOfTotalsIsNoTaskInAnyFormat() throws {
    #expect(try imported("Summary,Issue key,Status,Points\nDig,G-1,Done,3\nTotal,,,3\n").map(\.summary.name) == ["Dig"])
  }
}
