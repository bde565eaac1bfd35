import SystemKit
import TestSupport

/// Times the first screen of a task's diff in a repository of 30,000 files, beside git and with large untracked files.
func measureLargeRepository() throws {
  let plain = try largeRepository(adding: "true")
  let oneLarge = try largeRepository(adding: "head -c 1G /dev/zero > dump.bin")
  let manyLarge = try largeRepository(
    adding: "for n in $(seq 40); do seq -f \"row $n %.0f\" 999999 | head -c 7M > $n.log; done")
  var peaks: [String: Double] = [:]
  func open(_ box: Sandbox) -> (Int) throws -> Double {
    { _ in
      let board = try RunningBoard(box)
      try board.settle()
      let time = try milliseconds { try board.type("d", until: "changed-line") }
      try board.settle()
      peaks[box.root] = max(peaks[box.root] ?? 0, try board.peakMegabytes())
      return time
    }
  }
  func runGit(_: Int) throws -> Double {
    try [["diff", "main"], ["status"]].reduce(0) { total, command in
      try total + timed(["git", "-C", plain.root + "/work"] + command, in: plain).milliseconds
    }
  }
  let times = try interleaved([runGit, open(plain), open(oneLarge)])
  let manyTime = try interleaved(rounds: 3, [open(manyLarge)])[0]
  try printTable(
    ["First screen of a diff, 30,000 files", "Time (ms)", "Against (ms)", "Ratio", "Goal"],
    [
      "against git diff and git status | \(times[1].text()) | \(times[0].text()) | \((times[1] / times[0]).against(1.5))",
      "with a 1 GB untracked file, against none | \(times[2].text()) | \(times[1].text()) | \((times[2] / times[1]).against(1.1))",
    ])
  let rows = [("none", plain, times[1]), ("one of 1 GB", oneLarge, times[2]), ("40 of 7 MB", manyLarge, manyTime)]
  try printTable(
    ["Large untracked files", "Time (ms)", "The board's peak memory (MB)", "Goal"],
    rows.map { name, box, time in "\(name) | \(time.text()) | \((peaks[box.root] ?? 0).against(100))" })
}

/// Returns a machine with a task in review. It has committed changes to 20 files, edited one more and added one, and the
/// base branch has moved since it started.
private func largeRepository(adding script: String) throws -> Sandbox {
  let box = try Sandbox()
  try box.seed("Large")
  try box.makeWorktree()
  try box.inFolder(
    "work",
    """
    git config gc.auto 0
    for folder in $(seq 300); do
      mkdir src$folder
      for file in $(seq 100); do echo "line of $folder/$file" > src$folder/$file.txt; done
    done
    git add .; git commit -qm Files; git repack -qad
    cd ../orbit; git checkout -q --detach; git branch -f main retry
    git update-ref refs/heads/main $(git commit-tree -p main -m Later main^{tree})
    """)
  try box.work(
    on: 1, in: "work",
    """
    for folder in $(seq 20); do echo changed-line >> src$folder/1.txt; done
    put 0-first.txt changed-line; git commit -qam Change; echo edited >> src50/1.txt; echo new > new.txt
    \(script)
    """)
  // Git reads a file again and again while it is as new as the index.
  try box.inFolder("work", "sleep 1; git status; sync")
  return box
}
