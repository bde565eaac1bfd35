import TestSupport
import Testing
import TransitDomain

struct AddPopupTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Launch")
  }

  @Test(arguments: ["transit", "transit add"]) func thePopupStartsOnTheProjectOfTheCheckout(command: String) throws {
    try box.seed("Dock", project: "Harbor")
    try box.shell("git init -q && git remote add origin git@example.com:me/orbit.git").succeeded()
    try box.transit("project", "edit", "Orbit", "--repo", "https://example.com/me/orbit")
    let screen = try Terminal(box, command)
    if command == "transit" {
      try screen.see("q quit")
      try screen.press("n")
    }
    try screen.see("New task", "● Orbit ▾")
  }

  @Test func quittingAtOncePrintsWhatWasTyped() throws {
    let box = try Sandbox()
    try box.seed("First")
    let screen = try Terminal(box, "transit 2> errors; echo $? > status")
    try screen.see("q quit")
    try screen.press("n", "Half a thought", "C-c")
    #expect(try screen.exitStatus() == 0)
    #expect(try box.shell("cat errors").text.contains("Not saved: New task:\nHalf a thought"))
  }

  @Test func addAloneShowsThePopupAndExits() throws {
    let screen = try Terminal(box, "transit add -t bug; echo $? > status", width: 60, height: 16)
    try screen.see("New task")
    #expect(try !screen.screen().contains("Idea"))
    try screen.press("From a popup", "Enter")
    #expect(try screen.exitStatus() == 0)
    #expect(try box.task(2).summary.name == "From a popup")
    #expect(try box.task(2).summary.type == .bug)
  }
}
