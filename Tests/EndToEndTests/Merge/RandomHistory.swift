import TestSupport
import TransitDomain

/// Agents and a user who work on three tasks in one repository, in an order that a seed decides.
///
/// Every line that they write is different and names its task, so a test can tell whose work has reached a branch.
final class RandomHistory {
  private struct Place {
    let folder: String
    let branch: String
  }

  private static let taskCount: Int = 3

  let box: Sandbox
  /// The commands so far, for the message of a failure.
  var steps: [String] = []
  private var dice: Dice
  private var places: [Int: Place] = [:]
  private var lineCount: Int = 0

  init(seed: Int) throws {
    dice = Dice(seed: seed)
    box = try Sandbox()
    for number in 1...Self.taskCount { try box.seed("Task \(number)") }
    try box.makeWorktree()
    try run(in: "orbit", "transit project link; put shared '\(line(by: 0))'; put old '\(line(by: 0))'")
    if dice.chance(40) { try run(in: ".", "echo 'projects: {Orbit: {merge: squash}}' > home/config.yml") }
  }

  /// Returns the number of the task that wrote a line, or 0 for the user.
  static func author(of line: String) -> Int { line.split(separator: " ").last.flatMap { Int($0) } ?? 0 }

  /// Plays the history, and calls `merge` whenever the user wants to merge a task.
  func play(merge: (Int) throws -> Void) throws {
    for number in 1...Self.taskCount {
      try start(number)
      for _ in 0..<dice.below(3) { try takeStep(on: 1 + dice.below(number), merge: merge) }
    }
    if dice.chance(60) { try run(in: "orbit", "echo mine >> retry.txt; echo mine > notes; echo a > new; git add new") }
    for number in Array(1...Self.taskCount).shuffled(using: &dice) + Array(1...Self.taskCount)
    where try isWaiting(number) {
      try merge(number)
    }
  }

  private func isWaiting(_ number: Int) throws -> Bool {
    let task = try box.task(number).summary
    return task.status == .readyForReview || task.isUnmerged
  }

  private func takeStep(on number: Int, merge: (Int) throws -> Void) throws {
    let isInReview = try box.task(number).summary.status == .readyForReview
    switch dice.below(6) {
    case 0 where isInReview: try run(in: ".", "transit approve \(number)")
    case 1 where isInReview, 2 where isInReview: try sendBack(number)
    case 3 where try isWaiting(number): try merge(number)
    default: try run(in: "orbit", commit(by: 0))
    }
  }

  private func start(_ number: Int) throws {
    let claim = "transit claim \(number) --author bot"
    let earlier = try (1..<number).filter(isWaiting).compactMap { places[$0] }
    let parent = !earlier.isEmpty && dice.chance(50) ? dice.pick(earlier) : nil
    let from = parent?.branch ?? "main"
    var place = Place(folder: "work\(number)", branch: "task-\(number)")
    let addWorktree = "git worktree add -qb \(place.branch) ../\(place.folder) \(from); cd ../\(place.folder)"
    if let parent, dice.chance(30) {
      place = parent
      try run(in: place.folder, "git checkout -q \(place.branch); \(claim)")
    } else if parent == nil, dice.chance(35) {
      place = Place(folder: try box.makeOwnWorktree(for: number), branch: place.branch)
      try run(in: place.folder, claim)
    } else {
      if dice.chance(30) { place = Place(folder: "orbit", branch: place.branch) }
      let branching = place.folder == "orbit" ? "git checkout -qb \(place.branch) \(from)" : addWorktree
      try run(in: "orbit", dice.chance(50) ? "\(claim); \(branching)" : "\(branching); \(claim)")
    }
    places[number] = place
    try work(on: number, at: place, first: commit(by: number))
  }

  private func sendBack(_ number: Int) throws {
    // An agent does not go back to a branch that another task has taken over.
    guard let place = places[number], !places.contains(where: { $0.key > number && $0.value.branch == place.branch })
    else { return }
    try run(in: place.folder, "transit send-back \(number) -c More; git checkout -q \(place.branch)")
    let amend = "if git log -1 --format=%s | grep -q 'by-\(number)$'; then option=--amend; fi; "
    try work(on: number, at: place, first: (dice.chance(40) ? amend : "") + commit(by: number))
  }

  private func work(on number: Int, at place: Place, first: String) throws {
    try run(in: place.folder, first)
    for _ in 0..<dice.below(3) {
      if place.folder != "orbit", dice.chance(50) { try run(in: "orbit", commit(by: 0)) }
      let squash = "git reset -q --soft HEAD~2; git commit -qm 'Squash by-\(number)'"
      let choices = [
        "git rebase -q main || git rebase --abort || true", "git merge -q --no-edit main || git merge --abort",
        "\(commit(by: number)); \(commit(by: number)); \(squash)", commit(by: number),
      ]
      try run(in: place.folder, dice.pick(choices))
    }
    let draftChance = place.folder == "orbit" ? 0 : place.folder.hasPrefix("/") ? 50 : 10
    if dice.chance(draftChance) { try run(in: place.folder, "echo '\(line(by: number))' >> draft-\(number)") }
    let leave = place.folder == "orbit" ? "; git checkout -q main" : ""
    try run(in: place.folder, "transit move \(number) ready-for-review -c Ready --author bot" + leave)
    // Work that conflicts goes back to its agent by itself.
    try box.awaitBackgroundWork()
  }

  /// Returns a script that commits one new line. Most go to a new file, and some replace a line that others change too.
  private func commit(by number: Int) -> String {
    let text = line(by: number)
    let file = dice.chance(10) ? dice.pick(["shared", "old"]) : "file-\(lineCount)"
    return "echo '\(text)' > \(file); git add \(file); git commit -q $option -m 'Write \(lineCount) by-\(number)'"
  }

  private func line(by number: Int) -> String {
    lineCount += 1
    return "line \(lineCount) by \(number)"
  }

  private func run(in folder: String, _ script: String) throws {
    steps.append("\(folder): \(script)")
    try box.inFolder(folder, script)
  }
}
