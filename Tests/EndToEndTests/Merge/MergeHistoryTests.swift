import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// Reviews and merges tasks in random repository histories.
///
/// Set `MERGE_SEEDS` to the number of histories to try, and `MERGE_FIRST_SEED` to start at one that has failed.
struct MergeHistoryTests {
  private static let seedCount: Int = Environment["MERGE_SEEDS"].flatMap { Int($0) } ?? 8
  private static let firstSeed: Int = Environment["MERGE_FIRST_SEED"].flatMap { Int($0) } ?? 1

  @Test func aMergeBringsInExactlyWhatTheReviewShowedOrNamed() throws {
    let lanes = try together(2) { lane in
      try stride(from: Self.firstSeed + lane, to: Self.firstSeed + Self.seedCount, by: 2).map { seed in
        let history = try RandomHistory(seed: seed)
        var merges: [Bool] = []
        do {
          try history.play { merges.append(try reviewAndMerge($0, in: history)) }
          return (merges: merges, failure: String?.none)
        } catch {
          return (merges, "Seed \(seed): \(error)\n" + history.steps.joined(separator: "\n"))
        }
      }
    }
    let results = lanes.flatMap { $0 }
    for failure in results.compactMap(\.failure) { Issue.record("\(failure)") }
    let merges = results.flatMap(\.merges)
    let successes = merges.count { $0 }
    print("\(successes) of \(merges.count) merges succeeded in \(results.count) histories")
    #expect(successes * 2 > merges.count)
  }

  /// Returns whether the merge succeeded, and throws if it broke a rule.
  private func reviewAndMerge(_ number: Int, in history: RandomHistory) throws -> Bool {
    let box = history.box
    let review = try box.json("diff", "\(number)")
    let patch = try box.transit("diff", "\(number)").lines
    let before = try State(of: box)
    let approved = try box.tasks().filter { $0.status == .done }.compactMap(\.number)
    let result = try box.run(["--json", "merge", "\(number)", "--commit", review["commit"].string ?? ""])
    history.steps.append("# merge \(number): \(try result.json["hint"].string ?? "merged")")
    let after = try State(of: box)
    try require(after.usersFiles == before.usersFiles, "The user's uncommitted files changed")
    guard result.status == 0 else {
      try require(result.status == 1, "The merge failed")
      try require(after == before, "A refused merge changed the repository")
      let isApproved = try box.task(number).summary.status == .done
      try require(!isApproved || approved.contains(number), "A refused merge approved the task")
      return false
    }
    let added = Set(patch.filter { $0.hasPrefix("+line ") }.map { String($0.dropFirst()) })
    let removed = Set(patch.filter { $0.hasPrefix("-line ") }.map { String($0.dropFirst()) })
    let arrived = after.linesOnMain.subtracting(before.linesOnMain)
    let lost = before.linesOnMain.subtracting(after.linesOnMain)
    let unapproved = arrived.filter { !(approved + [number]).contains(RandomHistory.author(of: $0)) }
    try require(unapproved.isEmpty, "Unapproved work came along: \(unapproved)")
    try require(added.isSubset(of: after.linesOnMain), "Not all that was shown arrived: \(added), \(arrived)")
    try require(removed.isDisjoint(with: after.linesOnMain), "A line that was shown as removed is still there")
    try require(lost.isSubset(of: removed) || review["otherCommits"] != 0, "Lines were removed unseen: \(lost)")
    let unseen = arrived.subtracting(added)
    try require(unseen.isEmpty || review["otherCommits"] != 0, "Lines arrived unseen: \(unseen)")
    try require(!unseen.contains { RandomHistory.author(of: $0) == number }, "The task's work was hidden: \(unseen)")
    return true
  }

  private func require(_ condition: Bool, _ failure: @autoclosure () -> String) throws {
    if !condition { throw TestFailure(failure()) }
  }

  private struct State: Equatable {
    let linesOnMain: Set<String>
    /// The checked-out branch and the uncommitted changes of each worktree that Transit did not make.
    let usersFiles: String
    /// All branches, and the same facts about the worktrees that Transit made.
    let rest: String

    init(of box: Sandbox) throws {
      let script = """
        show() { for folder; do [ ! -d $folder ] || (
          cd $folder; git status -sb; git diff-index -p HEAD; git ls-files -o | xargs -r cat
        ); done; }
        git -C orbit grep -h '^line ' main; echo @@@@; show orbit work*; echo @@@@
        git -C orbit for-each-ref; show orbit.worktrees/*
        """
      let parts = try box.inFolder(".", script).split(separator: "@@@@").map(String.init)
      linesOnMain = Set(parts[0].trimmed.lines)
      usersFiles = parts[1]
      rest = parts[2]
    }
  }
}
