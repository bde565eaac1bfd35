import JSONKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

struct LinkTests {
  private let box: Sandbox

  init() throws { box = try Sandbox() }

  private func makeCheckout(_ name: String, remote: String? = nil) throws {
    try box.shell(#"git init -q "$1""#, name).succeeded()
    if let remote { try box.shell(#"git -C "$1" remote add origin "$2""#, name, remote).succeeded() }
  }

  private func project(_ name: String) throws -> Project { try box.workspace.projects.active(.name(name)) }

  @Test func linkCreatesProjectsAndFindsThemByName() throws {
    try box.seed("Launch")
    try makeCheckout("orbit", remote: "git@example.com:me/orbit.git")
    try makeCheckout("rune", remote: "https://me:secret@example.com/me/rune.git")
    try box.write("rune/README.md", "# Rune\n\n[![CI](ci.svg)](ci)\n\nA **small** [list](x.md)\nparser. It is quick.\n")
    let first = try box.shell("transit project link orbit rune").succeeded().text
    #expect(first.contains("to the project Orbit") && first.contains("to the new project rune"))
    #expect(try project("Orbit").repository == "git@example.com:me/orbit.git")
    #expect(try project("rune").repository == "https://example.com/me/rune.git")
    #expect(try project("rune").description == "A small list parser.")
    #expect(try box.workspace.review.checkout(of: project("rune"))?.hasSuffix("/rune") == true)

    let again = try box.shell("mkdir rune/src && cd rune/src && transit project link --json").succeeded().json
    #expect(again.array?.map { $0["created"] } == [false])
  }

  @Test func aFolderThatCannotBeLinkedSaysSoAndTheRestGoOn() throws {
    for name in ["Left", "Right", "fork"] {
      try box.transit("project", "add", name, "-d", "Shares", "--repo", "git@example.com:me/both.git")
    }
    try makeCheckout("local")
    try makeCheckout("both", remote: "git@example.com:me/both.git")
    try makeCheckout("fork", remote: "git@example.com:you/fork.git")
    try makeCheckout("good", remote: "git@example.com:me/good.git")
    let result = try box.shell("mkdir plain && transit project link plain missing local both fork good")
    #expect(result.status == 1)
    for words in [
      "plain is not a git checkout", "no folder \"missing\"", "both matches 3 projects",
      "fork has the same name as the project fork",
    ] { #expect(result.errors.contains(words)) }
    #expect(try box.workspace.projects.active().map(\.name) == ["fork", "good", "Left", "local", "Right"])
  }

  @Test func repoAcceptsAPath() throws {
    try box.seed("Launch")
    try makeCheckout("work", remote: "git@example.com:me/orbit.git")
    try makeCheckout("local")
    try box.shell("cd work && transit project edit Orbit --repo .").succeeded()
    #expect(try project("Orbit").repository == "git@example.com:me/orbit.git")
    try box.shell("transit project add Notes -d Mine --repo local && cd local && transit add Jot").succeeded()
    #expect(try box.workspace.tasks.detail(.number(2)).project.name == "Notes")
    try box.shell("cd local && git remote add origin git@example.com:me/notes.git && transit project link").succeeded()
    #expect(try project("Notes").repository == "git@example.com:me/notes.git")
    #expect(try box.shell("transit project edit Orbit --repo .").errors.contains("is not a git checkout"))
  }

  @Test(arguments: ["git@example.com:me/comet.git", nil])
  func aFirstRunInACheckoutReachesInProgressWithTheKeysOnScreen(remote: String?) throws {
    try makeCheckout("comet", remote: remote)
    try box.write("comet/README.md", "# Comet\n\nTracks icy visitors.\n")
    let screen = try Terminal(box, "cd comet && transit")
    try screen.see("Create a project from this checkout?", "Tracks icy visitors.", remote ?? "/comet", "enter Save")
    try screen.press("Enter")
    try screen.see("Press n to add a task")
    try screen.press("n")
    try screen.see("New task", "● comet", "enter Save")
    try screen.press("Plot the orbit", "Enter")
    for (key, status) in [("L", Status.planning), ("L", .spec), ("L", .inProgress)] {
      try screen.see("T-1", "H/L move")
      try screen.press(key)
      try screen.wait("the move") { _ in try box.task(1).summary.status == status }
    }
    try screen.see("Plot the orbit", in: "In Progress")
    #expect(try box.workspace.review.checkout(of: project("comet"))?.hasSuffix("/comet") == true)
  }
}
