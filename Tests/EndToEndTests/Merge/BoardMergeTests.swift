import JSONKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

/// Reviewing and merging in a real terminal.
struct BoardMergeTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    for name in ["First", "Second"] { try box.seed(name) }
    try box.makeWorktree()
  }

  /// The merge key is refused for a moment after the selection has changed by itself, so this waits for its hint.
  private func merge(on screen: Terminal) throws {
    try screen.see("& merge")
    try screen.press("&")
  }

  @Test func aReviewIsReadCheckedAndMergedWithOneKey() throws {
    try box.configureOrbit("check: test -e one")
    try box.work(on: 1, in: box.makeOwnWorktree(for: 1), "put one")
    let screen = try Terminal.board(box)
    try screen.press("i")
    try screen.see("Merges cleanly into main", "The check passed", "Write one")
    try screen.press("d")
    try screen.see("+ one")
    try merge(on: screen)
    try screen.see("Merged T-1 into main as", "Nothing needs you")
    #expect(try box.inFolder("orbit", "cat one; git branch --list 'task-*'") == "one")
  }

  @Test func ofTwoTasksThatConflictTheSecondComesBackRebased() throws {
    try box.work(on: 1, in: box.makeOwnWorktree(for: 1), "put retry.txt first")
    let second = try box.makeOwnWorktree(for: 2)
    try box.work(on: 2, in: second, "put retry.txt second; put seen-already")
    let screen = try Terminal.board(box)
    try screen.press("i")
    try merge(on: screen)
    let predicts = try box.shell("git -C orbit merge-tree --write-tree main main").status == 0
    try screen.see("T-2  Second", predicts ? "Conflicts with main in retry.txt" : "Git cannot tell beforehand")
    try merge(on: screen)
    try screen.see("It went back to its agent")
    #expect(try box.json("wait", "2", "--reply", "--author", "bot")["text"].string?.contains("`retry.txt`") == true)
    try box.work(on: 2, in: second, "git rebase -q -X theirs main; put retry.txt both")
    try screen.see("Merges cleanly")
    try screen.press("d")
    try screen.see("New since you sent it back: 1 file  +1 −1", "- first", "+ both")
    try merge(on: screen)
    try eventually("the merge") { try box.task(2).summary.isMerged }
    #expect(try box.inFolder("orbit", "cat retry.txt seen-already") == "both\nseen-already")
  }

  @Test func theDemoMergesAndRevertsOnItsOwnRepository() throws {
    let screen = try Terminal(box, "transit demo")
    try merge(on: screen)
    try screen.see("Merged T-15 into main as")
    try screen.press("/", "T-15", "Enter", ":", "revert", "Enter")
    try screen.see("Revert T-15?")
    try screen.press("Enter")
    try screen.see("Reverted T-15 on main as", "5 need you")
  }
}
