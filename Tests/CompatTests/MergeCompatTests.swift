import JSONKit
import TestSupport
import Testing
import TransitDomain

struct MergeCompatTests {
  @Test(arguments: Release.allCases) func theReleasedVersionPassesTheRecordOfTheCodeOn(release: Release) throws {
    let origin = try Origin()
    let new = try origin.machine()
    try new.seed("Retry")
    try new.transit("sync")
    try new.makeWorktree()
    try new.work(on: 1, in: "work", "put one")
    try new.inFolder(".", "transit merge 1; transit sync")
    let old = try Sandbox()
    try old.run(release, ["sync", "setup", origin.path])
    let shown = try old.run(release, ["show", "1", "--json"]).json
    #expect(shown["status"] == "done" && shown["metadata"]["git.branch"] == "retry")
    try origin.git("branch -D transit")
    try old.run(release, ["sync"])
    let code = try origin.machine().task(1).summary.work.code
    #expect(try code == new.task(1).summary.work.code && code.merge?.commit != nil)
  }
}
