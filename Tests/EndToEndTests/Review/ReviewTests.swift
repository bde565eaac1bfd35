import JSONKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

/// The person's side, in a real terminal.
struct ReviewTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Retry")
  }

  @Test func eachJobTakesItsOneOrTwoKeys() throws {
    let worktree = try box.makeWorktree()
    try box.write("work/new.txt", "fresh\n")
    for name in ["Second", "Asking"] { try box.seed(name) }
    try box.edit(
      1,
      TaskEdit(metadata: ["git.worktree": worktree, "git.pr": "https://example.com/me/orbit/pull/7?a=$(touch${IFS}x)"]))
    for number in 1...2 { try box.handOver(number, note: "Note \(number)", as: "codex") }
    try box.claim(3, as: "claude")
    try box.ask("When?", choices: ["Nightly", "On merge"], on: 3, as: "claude")
    try box.shell(#"printf '#!/bin/sh\necho "$1" > "$HOME/opened"' > browser; chmod +x browser"#).succeeded()
    let screen = try Terminal.board(box, with: ["BROWSER": box.root + "/browser"])
    try screen.see("? claude", "○ codex")
    try screen.wait("the count in the title") { _ in try screen.fact("pane_title") == "(3) Transit" }
    try screen.press("i")
    try screen.see("┃ When?")

    try screen.press("2")
    try screen.see("┃ Note 1", "1 file  +1 −0", "pull/7")
    #expect(try box.task(3).comments.last?.text == "On merge")
    try screen.press("o")
    try eventually("the browser") {
      try box.text(of: "opened") == "https://example.com/me/orbit/pull/7?a=$(touch${IFS}x)\n"
    }
    try screen.press("d")
    try screen.see("+ fresh")
    try screen.press("q", "a", "a")
    try screen.see("┃ Note 2")
    #expect(try box.task(1).summary.status == .done)
    let count = try box.task(2).changes.count
    try screen.press("b", "Cap it", "Enter")
    try screen.see("Inbox  1", "Not merged")
    #expect(
      try box.task(2).changes.dropFirst(count).map { [$0.comment, $0.newStatus?.rawValue] } == [
        ["Cap it", "in-progress"]
      ])
  }

  @Test func lineCommentsReachTheAgentAndTheNextDiffShowsOnlyWhatIsNew() throws {
    let agent = try MCPClient("codex", in: box, folder: box.makeWorktree())
    try agent.call("claim_task", ["displayId": 1])
    try box.shell(
      "cd work && printf 'one\\ntwo wrong words here\\nthree\\nfour\\n' > retry.txt && git commit -qam Try && echo draft > todo.txt"
    ).succeeded()
    try agent.call("update_task_status", ["displayId": 1, "status": "ready-for-review"])
    let wait = try agent.start("wait_for_reply", ["displayId": 1, "seconds": 600])
    let state = "find orbit/.git -type f -exec md5sum {} + | sort"
    let repository = try box.shell(state).text

    let screen = try Terminal.board(box)
    try screen.press("i", "d")
    try screen.see("+ two wrong words here", "+ draft")
    try screen.press("j", "c", "Not wrong", "Enter", "/", "FOUR", "Enter", "c", "Why four?", "Enter", "b")
    try screen.see("with 2 line comments")
    try screen.press("Enter")
    #expect(try agent.result(of: wait)["text"] == "- `retry.txt:2` Not wrong\n- `retry.txt:4` Why four?")
    #expect(try box.shell(state).text == repository)

    try box.shell("cd work && sed -i 's/wrong/right/' retry.txt && git add . && git commit -qm Mend").succeeded()
    try screen.see("Nothing needs you")
    try agent.call("update_task_status", ["displayId": 1, "status": "ready-for-review"])
    try screen.see("Reviews")
    try screen.press("d")
    try screen.see("New since you sent it back: 1 file  +1 −1", "+ two right words here")
    try screen.press("Tab")
    try screen.see("+ draft", "+ four")
    try screen.press("a", "a")
    #expect(try agent.call("wait_for_reply", ["displayId": 1])["status"] == "done")
  }

  @Test func aHugeDiffWithEscapeSequencesStaysTextAndLive() throws {
    try box.edit(1, TaskEdit(metadata: ["git.worktree": box.makeWorktree()]))
    try box.shell(#"cd work; printf '\033]2;owned\007\n' > $'a\e[2J'; printf '\0\1' > b.png; seq 100000 > c.txt"#)
      .succeeded()
    let screen = try Terminal.board(box)
    try screen.press("d")
    try screen.see("]2;owned", "A binary or very large file", "+100001")
    try screen.press("G")
    try screen.see("100000 + 100000")
    #expect(try screen.fact("pane_title") == "Transit")
  }

  @Test func aCommandThatFailsShowsItsStatusAndLastLines() throws {
    let commands = """
      commands:
        - {key: x, name: Build, run: 'seq 500; echo "no $TRANSIT_TASK" >&2; exit 3'}
        - {key: D, run: 'echo ready; read word; echo "got $word"; exit 4', terminal: true}
      """
    try box.write("home/config.yml", commands)
    let screen = try Terminal.board(box)
    try screen.press("x")
    try screen.see(#""Build" ended with status 3."#, "500", "no T-1")
    try screen.press("Escape")
    try screen.seeNo("Build")
    try screen.press("D")
    try screen.see("ready\n")
    try screen.press("hello", "Enter")
    try screen.see("got hello", "status 4. Press Enter")
    try screen.press("Enter")
    try screen.seeSelected("Retry")
  }

  @Test func showRendersMarkdownOnATerminalAloneAndLinksAreHyperlinks() throws {
    try box.edit(1, TaskEdit(description: "- [x] **Done**, see [the docs](https://example.com/docs)"))
    #expect(try box.transit("show", "1").contains("- [x] **Done**"))
    let screen = try Terminal.shell(box)
    try screen.tmux(["pipe-pane", "cat > \(box.root)/output"])
    func links() throws -> Int {
      try box.text(of: "output").ranges(of: "\u{1B}]8;;https://example.com/docs\u{1B}\\the docs").count
    }
    try screen.press("transit show 1; transit log", "Enter")
    try screen.see("✓ Done, see the docs", "builder: Changed description")
    try eventually("the link") { try links() == 1 }
    try screen.press("transit", "Enter")
    try screen.see("q quit")
    try screen.press("Enter")
    try eventually("the board's link") { try links() > 1 }
    #expect(try box.json("log", "1").array?.map { $0["text"] } == ["Changed description", "Created"])
  }
}
