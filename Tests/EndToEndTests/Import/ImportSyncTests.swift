import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

struct ImportSyncTests {
  @Test(arguments: [true, false]) func oneFileOnTwoMachinesGivesEachTaskOnce(hasJoined: Bool) throws {
    let origin = try Origin()
    let machines = try (0..<2).map { _ in try hasJoined ? origin.machine() : Sandbox() }
    for (index, box) in machines.enumerated() {
      if hasJoined { try box.transit("sync", "off") }
      try box.transit(
        "import", box.write("in.csv", "name,status,comment\nFirst,doing,A note\nSecond,open,Copy \(index)\n"), "-p",
        "New")
      // An edit on the first machine comes before the second import, and must outlive it.
      guard index == 0, let task = try box.tasks().first(where: { $0.name == "First" }) else { continue }
      try box.workspace.tasks.update(.id(task.id), TaskEdit(name: "Renamed", status: .done), by: .user("me"))
    }
    for box in machines { try box.transit("sync", "setup", origin.path) }
    try converge(machines[0], machines[1])

    let tasks = try machines[0].records()
    #expect(try tasks == machines[1].records())
    #expect(try tasks.map(\.summary) == machines[1].tasks())
    #expect(tasks[1].comments.map(\.text) == ["Copy 0", "Copy 1"])
    #expect(
      tasks.map { "\($0.summary.label) \($0.summary.name) \($0.summary.status)" } == [
        "T-1 Renamed done", "T-2 Second idea",
      ])
    #expect(
      tasks[0].timeline.map(\.headline) == [
        "Created", "Idea → In Progress", "Comment", "In Progress → Done; Changed name",
      ])
    #expect(try machines[0].workspace.projects.active().map(\.name) == ["New"])
  }

  @Test func idsThatFollowFromATextNeverChange() {
    #expect(UUID(naming: "jira:AB-1\nFix").text == "30d405b4-0a06-88d6-ada9-f46489df1b22")
  }
}
