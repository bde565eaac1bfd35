import TestSupport
import Testing
import TransitDomain

struct MonkeyTests {
  @Test func randomInputNeverCrashesTheBoard() throws {
    let box = try Sandbox()
    for (index, status) in (Status.allCases + Status.allCases).enumerated() {
      try box.seed("Task 写 \(index)", status, project: "P\(index % 3)")
    }
    // Whatever gets typed as a remote stays on this machine. A board that is quit starts again.
    let variables = ["EDITOR": "true", "GIT_ALLOW_PROTOCOL": "file"]
    let screen = try Terminal(
      box, "trap : INT TSTP; while :; do transit 2>> errors; echo $? >> exits; stty raw; done", with: variables)
    try screen.see("Transit")
    let keys =
      "hjklhjklgGHL12345nefvuxcyrRmtzMsSiabdAXJKpT<>:!/,?+ é写🚀".map(String.init)
      + [
        "\r", "\r", "\r", "\t", "\t", "\u{7F}", "\u{13}", "\u{12}", "\u{7}", "\u{18}", "\u{17}", "\u{15}", "\u{B}",
        "\u{1}", "q",
      ]
      + ["\u{1B}", "[A", "[B", "[C", "[D", "[Z", "[5~", "[6~", "[3~", "[I", "b", "[200~a\nb\u{1B}[201~"].map {
        "\u{1B}" + $0
      }
    var dice = Dice(seed: 5)
    var sent = 0
    var resizes = 0
    var size = (width: 120, height: 40)
    while sent < scaled(10_000) {
      let batch = (0..<19).map { _ in
        guard dice.chance(20) else { return dice.pick(keys) }
        return
          "\u{1B}[<\(dice.pick([0, 0, 0, 32, 64, 65]));\(dice.below(size.width + 2));\(dice.below(size.height + 2))\(dice.pick(["M", "m"]))"
      }
      try screen.type(batch.joined())
      size = dice.chance(20) ? (1 + dice.below(40), 1 + dice.below(12)) : (24 + dice.below(160), 8 + dice.below(50))
      try screen.resize(size.width, size.height)
      sent = sent + batch.count + 1
      resizes = resizes + 1
    }
    let quits = try box.shell("cat exits").text.count
    try screen.press("C-c")
    try eventually("the board to work through it all and quit") { try box.shell("cat exits").text.count > quits }
    // A quit just after a remote was refused says so, and exits 3.
    let failures = try box.text(of: "exits").split(separator: "\n").filter { $0 != "0" }
    let errors = try box.text(of: "errors")
    #expect(failures.allSatisfy { $0 == "3" }, "\(errors)")
    #expect(failures.count <= errors.lines.count { $0.contains("the new remote") }, "\(errors)")
    let changes = try box.store.verify()
    tell("\(sent) random events on the board, \(resizes) of them resizes; the store holds \(changes) sound changes")
  }
}
