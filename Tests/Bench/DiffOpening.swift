import SystemKit
import TestSupport
import TransitApplication

/// Times the first screen of a 50,000-line diff, with `bat` on the path and without it.
func measureDiffOpening() throws {
  guard Environment.program(named: "batcat") ?? Environment.program(named: "bat") != nil else {
    throw TestFailure("This measurement needs bat.")
  }
  let box = try Sandbox()
  try box.seed("Large")
  try box.edit(1, TaskEdit(metadata: ["git.worktree": box.makeWorktree()]))
  try box.shell(
    #"""
    mkdir plain colored && ln -s "$(command -v git)" plain && ln -s $(command -v git batcat bat) colored
    cd work && seq -f 'total = compute("step", %g)  # one more' 50000 > large.py && git add . && git commit -qm Large
    """#
  ).succeeded()
  func open(with folder: String) -> (Int) throws -> Double {
    { _ in
      let board = try RunningBoard(box, with: ["PATH": box.root + "/" + folder])
      try board.settle()
      let time = try milliseconds { try board.type("d", until: "compute") }
      try board.settle()
      return time
    }
  }
  let times = try interleaved([open(with: "plain"), open(with: "colored")])
  try printTable(
    ["First screen of a diff", "Without bat (ms)", "With bat (ms)", "Ratio", "Goal"],
    ["50,000 lines | \(times[0].text()) | \(times[1].text()) | \((times[1] / times[0]).against(1.05))"])
}

/// Times the first screen of a spec of 2,000 lines, beside that of one with 50.
func measureSpecOpening() throws {
  func open(lines: Int) throws -> (Int) throws -> Double {
    let box = try Sandbox()
    try box.seed("Planned")
    let part = ["## Part", "Some **words** about `compute`, and why.", "", "- [ ] An item to tick", ""]
    try box.handOver(spec: (0..<lines).map { part[$0 % part.count] }.joined(separator: "\n"), on: 1, as: "bot")
    return { _ in
      let board = try RunningBoard(box)
      try board.settle()
      let time = try milliseconds { try board.type("d", until: "compute") }
      try board.settle()
      return time
    }
  }
  let times = try interleaved([open(lines: 50), open(lines: 2000)])
  try printTable(
    ["First screen of a spec", "50 lines (ms)", "2,000 lines (ms)", "Ratio", "Goal"],
    ["From the key | \(times[0].text()) | \(times[1].text()) | \((times[1] / times[0]).against(2))"])
}
