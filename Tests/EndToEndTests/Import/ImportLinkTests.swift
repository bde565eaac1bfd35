import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

struct ImportLinkTests {
  private let box: Sandbox

  init() throws { box = try Sandbox() }

  @discardableResult
  private func run(_ text: String) throws -> ChildProcess.Result {
    try box.run(["import", "-", "-p", "Garden"], input: Array(text.utf8)).succeeded()
  }

  /// The numbers that each task comes after.
  private func order() throws -> [[Int]] { try box.tasks().map { $0.prerequisites.links.compactMap(\.number) } }

  /// Each source has three tasks. The second comes after the first, and the third after both.
  @Test(arguments: [
    """
    {"id": "g-a", "title": "Dig", "issue_type": "task"}
    {"id": "g-b", "title": "Sow", "dependencies": [{"issue_id": "g-b", "depends_on_id": "g-a", "type": "blocks"}]}
    {"id": "g-c", "title": "Water", "dependencies": [{"depends_on_id": "g-a", "type": "blocks"}, {"depends_on_id": "g-b"}]}
    """,
    """
    {"master": {"tasks": [{"id": 7, "title": "Dig", "subtasks": [{"id": 1, "title": "Mark"}]},
      {"id": "8", "title": "Sow", "dependencies": ["7.1"]}, {"id": 9, "title": "Water", "dependencies": ["7", 8]}]}}
    """,
    """
    Issue key,Summary,Inward issue link (Blocks),Inward issue link (Blocks),Outward issue link (Blocks)
    G-1,Dig,,,G-2
    G-2,Sow,,,G-3
    G-3,Water,G-1,G-2,
    """,
    """
    {"issues": [
      {"key": "G-1", "fields": {"summary": "Dig", "issuelinks": [{"type": {"name": "Blocks"}, "outwardIssue": {"key": "G-2"}}]}},
      {"key": "G-2", "fields": {"summary": "Sow"}},
      {"key": "G-3", "fields": {"summary": "Water", "issuelinks": [{"type": {"name": "Blocks"}, "inwardIssue": {"key": "G-1"}},
        {"type": {"outward": "depends on"}, "outwardIssue": {"key": "G-2"}}]}}]}
    """,
    """
    - [ ] 1. Dig <!-- id:aaa1111 -->
    - [ ] 2. Sow beans, peas (early) <!-- id:bbb2222 -->
      - Blocked-by: aaa1111 (Dig)
    - [ ] 3. Water <!-- id:ccc3333 -->
      - Blocked-by: bbb2222 (Sow beans, peas (early)), aaa1111 (Dig)
    """,
    #"[{"uuid": "a", "description": "Dig"}, {"uuid": "b", "description": "Sow", "depends": ["a"]}, {"uuid": "c", "description": "Water", "depends": "a,b"}]"#,
    "ID,Title,Depends on\n1,\"Dig, deep\",none\n2,Sow,\"Dig, deep\"\n3,Water,#1; 2.0\n",
  ])
  func blockingLinksBecomeTheOrderOfTasks(text: String) throws {
    #expect(try run(text).text.contains("Added 3 links"))
    #expect(try order() == [[], [1], [1, 2]])
    #expect(try box.tasks().allSatisfy { $0.metadata.keys.allSatisfy { $0.hasPrefix("import.") } })
  }

  @Test func aBacklogLinkMayUseAnOldPrefix() throws {
    try FileSystem.makeDirectory(box.root + "/backlog/tasks")
    try box.write("backlog/tasks/1.md", "---\nid: BED-1\ntitle: Dig\n---\n")
    try box.write("backlog/tasks/2.md", "---\nid: BED-2\ntitle: Sow\ndependencies:\n  - task-1\n---\n")
    try box.transit("import", "backlog", "-p", "Garden")
    #expect(try order() == [[], [1]])
  }

  @Test func aLinkStaysWithinItsTagAndOtherKindsStayText() throws {
    let tasks = #"{"tasks": [{"id": 1, "title": "Dig"}, {"id": 2, "title": "Sow", "dependencies": [1]}]}"#
    try run(#"{"master": \#(tasks), "spring": \#(tasks)}"#)
    try run(
      #"{"id": "g-b", "title": "Weed", "issue_type": "task", "dependencies": [{"depends_on_id": "g-a", "type": "parent-child"}]}"#
    )
    #expect(try order() == [[], [1], [], [3], []] && box.task(5).metadata["dependencies"] == "parent-child g-a")
  }

  @Test func aLinkToNowhereAndACycleAreReportedAndSkipped() throws {
    let notes = try run("ID,Title,Blocked by\n1,Dig,3\n2,Sow,1;99\n3,Water,2\n4,Weed,4\n").errors
    #expect(notes.contains(#"a link of "Sow": "99" names no task"#) && notes.lines.count { $0.contains("cycle") } == 2)
    #expect(try order() == [[3], [], [2], []] && box.task(2).metadata["blocked by"] == "99")
  }

  @Test func importingAgainAddsOnlyTheLinksThatAreMissing() throws {
    try run("ID,Title\n1,Dig\n2,Sow\n3,Water\n4,Weed\n")
    try box.transit("edit", "1", "--after", "4")
    let linked = "ID,Title,Blocked by\n1,Dig,\n2,Sow,1\n3,Water,2\n4,Weed,3\n"
    let result = try run(linked)
    #expect(result.text.contains("0 added, 4 already there") && result.errors.contains("cycle"))
    #expect(try order().joined().count == 3 && box.inboxKinds().isEmpty)
    try box.transit("edit", "2", "--after", "none")
    try run(linked)
    #expect(try order() == [[4], [], [2], [3]])
  }
}
