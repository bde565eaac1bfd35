import JSONKit
import TestSupport
import Testing
import TransitDomain

struct AgentCompatTests {
  @Test(arguments: Release.allCases)
  func theReleasedVersionSyncsThroughTheLoopAndLosesNothing(release: Release) throws {
    let origin = try Origin()
    let new = try origin.machine()
    try new.seed("Retry")
    let old = try Sandbox()
    try old.run(release, ["sync", "setup", origin.path])
    let steps: [[String]] = [
      ["sync"], ["queue", "1"], ["claim"], ["progress", "1", "testing"], ["ask", "1", "When?", "--choice", "Now"],
      ["answer", "1", "1"],
      ["move", "1", "ready-for-review", "-c", "Look", "--author", "agent"], ["send-back", "1", "-c", "Cap it"],
      ["wait", "1", "--reply"],
      ["ask", "1", "How high?"],
    ]
    for (index, step) in steps.enumerated() {
      try new.run(step).succeeded()
      try new.transit("sync")
      try old.run(release, ["sync"])
      try old.run(release, ["edit", "1", "-m", "seen=\(index)"])
      try old.run(release, ["sync"])
      #expect(try old.run(release, ["show", "1", "--json"]).json["status"] == new.json("show", "1")["status"])
    }
    let comments = try old.run(release, ["show", "1", "--json"]).json["comments"].array?.map { $0["content"] }
    #expect(comments == ["When?\n1. Now", "Now", "Look", "Cap it", "How high?"])
    try new.transit("sync")
    try new.transit("sync", "off")
    try origin.git("branch -D transit")
    try old.run(release, ["sync"])
    let task = try origin.machine().task(1)
    #expect(try task == new.task(1))
    #expect(task.summary.work.question?.text == "How high?")

    try old.run(release, ["move", "1", "done"])
    #expect(try old.task(1).summary.work.isEmpty)
  }
}
