import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// Files as people and programs really save them.
struct ImportWordingTests {
  private func tasks(in text: String, named name: String = "list.csv") throws -> [TaskSummary] {
    let box = try Sandbox()
    try box.transit("import", box.write(name, text), "-p", "Shed")
    return try box.tasks()
  }

  @Test func spareCellsOnSeveralRowsAreHarmlessUnlessARowIsShifted() throws {
    #expect(try tasks(in: "name,notes,due\nOne,,\nTwo,a,,\nThree,b,,\n").count == 3)
    for rows in ["Two, too,a,\nThree, too,b,\n", "Two,1,000,\nThree,2,000,\n", "Two,a,,\n"] {
      #expect(throws: (any Error).self) { try tasks(in: "name,notes,owner\nOne,,\n" + rows) }
    }
  }

  @Test func anUntickedCardUnderDoneIsDone() throws {
    #expect(
      try tasks(in: "## Doing\n\n- [ ] Paint\n\n## Done\n\n- [ ] Sand\n", named: "board.md").map(\.status) == [
        .inProgress, .done,
      ])
  }

  @Test(arguments: ["todo.org", "todo.txt"]) func orgModeIsRefusedByName(name: String) throws {
    let box = try Sandbox()
    let file = try box.write(name, "* Shed\n** TODO Paint\n- [ ] Buy a brush\n")
    #expect(try box.run(["import", file, "-p", "Shed"]).errors.contains("org-mode"))
  }

  @Test(arguments: [("Shift_JIS", "CP932", #"パス C:\work ~/x"#), ("latin1", "CP1252", "“Café” – 5 €")])
  func anEncodingsNameMeansWhatItDoesInABrowser(name: String, real: String, text: String) throws {
    let box = try Sandbox()
    try box.write("utf8.csv", "name,notes\n\(text),x\n")
    try box.inFolder(
      ".", "iconv -f UTF-8 -t \(real) utf8.csv > list.csv; transit import list.csv -p Shed --encoding \(name)")
    #expect(try box.task(1).summary.name == text)
  }

  @Test func reasonsAndTitlesAreReadByTheirKind() throws {
    let refused = [
      "Duplicated by 12", "We will not implement this", "No longer required", "Could not reproduce", "Closed as stale",
      "By design",
    ]
    let done = [
      "Fixed the duplicate entries", "No problems left", "Cancel button added", "Duplicate rows are merged now",
    ]
    let rows = (refused + done).enumerated().map { "Task \($0.offset),closed,\($0.element),ui\n" }
    let read = try tasks(in: "name,status,reason for closing,tag\n" + rows.joined())
    #expect(read.map(\.status) == refused.map { _ in .abandoned } + done.map { _ in .done })
    #expect(read[0].labels == ["ui"])
  }
}
