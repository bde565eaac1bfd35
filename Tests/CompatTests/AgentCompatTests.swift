import JSONKit
import TestSupport
import Testing
import TransitCore

struct AgentCompatTests {
  @Test func theReleasedVersionSyncsThroughTheLoopAndLosesNothing() throws {
    let origin = try Origin()
    let new = try origin.machine()
    try new.seed("Retry")
    let old = try Sandbox()
    try old.released(["sync", "setup", origin.path])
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
      try old.released(["sync"])
      try old.released(["edit", "1", "-m", "seen=\(index)"])
      try old.released(["sync"])
      #expect(try old.released(["show", "1", "--json"]).json["status"] == new.json("show", "1")["status"])
    }
    let comments = try old.released(["show", "1", "--json"]).json["comments"].array?.map { $0["content"] }
    #expect(comments == ["When?\n1. Now", "Now", "Look", "Cap it", "How high?"])
    try new.transit("sync")
    try new.transit("sync", "off")
    try origin.git("branch -D transit")
    try old.released(["sync"])
    let task = try origin.machine().task(1)
    #expect(try task == new.task(1))
    #expect(task.summary.work.question?.text == "How high?")

    try old.released(["move", "1", "done"])
    #expect(try old.task(1).summary.work.isEmpty)
  }
}
