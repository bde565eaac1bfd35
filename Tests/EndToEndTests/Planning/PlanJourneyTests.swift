import Glibc
import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

/// Planning with started agents, in a real terminal.
struct PlanJourneyTests {
  /// It plans with one question, and revises its spec once.
  private static let planner: String = #"""
    if [ "$TRANSIT_JOB" = plan ]; then
      echo '[{"name": "Store"}, {"name": "Serve", "project": "Blog"}, {"name": "Show"}]' > ~/steps
      transit ask 1 "Which format?" --choice JSON --choice CSV
      format=$(transit wait 1 --reply --json | jq -r .text)
      { echo "Keep it in **$format**."; seq -f '%g. Unchanged' 40; } > ~/spec
      transit move 1 ready-for-implementation --spec ~/spec --steps ~/steps
      transit wait 1 --reply --json | jq -r .text > ~/notes
      sed 's/Keep it/Compress it/' ~/spec | transit move 1 ready-for-implementation --spec - --steps ~/steps
      transit wait 1 --reply; exit
    fi
    """#

  @Test func anIdeaBecomesMergedCodeInTwoRepositories() throws {
    let shop = try Workshop(Sandbox(), projects: ["Orbit", "Blog"])
    let box = shop.box
    try shop.script("all", Self.planner)
    try box.seed("Export the runs")
    let screen = try Terminal.board(box)
    var keys = 0
    func press(_ key: String, after texts: String...) throws {
      for text in texts { try screen.see(text) }
      try screen.press(key)
      keys += 1
    }
    try press("P")
    try screen.see("Export the", in: "Planning")
    try press("i", after: "1 needs you")
    try press("2", after: "Which format?", "pick")
    try press("d", after: "Keep it in CSV.", "a approve")
    try press("c", after: "1   Keep it in CSV.")
    try screen.type("Too large")
    try press("Enter")
    try press("b", after: "┃ Too large")
    try press("Enter", after: "with 1 line comment")
    try press("d", after: "Compress it in CSV.", "a approve")
    try screen.see("New since you sent it back", "- Keep it", "+ Compress it", "a approve")
    #expect(try !screen.screen().contains("20. Unchanged"))
    try press("a")
    try screen.see("Approved T-1, and queued its 3 steps")
    #expect(keys == 10)
    #expect(try box.text(of: "notes").contains(#"`spec:1` (on the line "Keep it in **CSV**.") Too large"#))

    let runner = try shop.startRunner()
    defer { kill(runner, SIGKILL) }
    for number in 2...4 {
      try screen.see("T-\(number).txt", "& merge")
      #expect(try box.text(of: "claimed-T-\(number)").contains("Compress it in **CSV**."))
      #expect(try box.task(1).summary.stepProgress.text == "\(number - 2)/3")
      try screen.press("&")
    }
    try eventually("the idea to be done") { try box.task(1).summary.status == .done }
    try box.awaitBackgroundWork()
    #expect(try box.files(of: "Orbit") == ["T-2.txt", "T-4.txt"] && box.files(of: "Blog") == ["T-3.txt"])
    #expect(try shop.starts() == ["T-1", "T-2", "T-3", "T-4"] && box.inboxKinds().isEmpty)
    #expect(try box.inFolder("Orbit", "git branch") == "* main" && !FileSystem.exists(box.root + "/Orbit.worktrees"))
  }

  @Test func thePlannerBuildsItsApprovedSpecWithTheUsersInstructions() throws {
    let shop = try Workshop(Sandbox())
    let box = shop.box
    try shop.configure(
      "instructions: {plan: Be brief., build: Lint it.}\nprojects:\n  Orbit:\n    instructions: {build: Test it.}\n")
    try shop.script(
      "all",
      #"""
      echo "$TRANSIT_JOB $TRANSIT_PROMPT" > ~/prompt
      [ -e ~/crashed ] || { touch ~/crashed; exit 3; }
      printf -- '- [ ] One\n- [ ] Two\n' | transit move 1 done --spec -
      transit wait 1 --reply > ~/reply 2>&1; transit claim --json > ~/again; transit progress 1 building --tick 2
      """#)
    try box.seed("Idea")
    try box.transit("queue", "1", "--plan")
    let runner = try shop.startRunner()
    defer { kill(runner, SIGKILL) }
    try box.awaitInbox(toHave: "spec")
    let prompt = try box.text(of: "prompt")
    #expect(prompt.hasPrefix("plan Plan the") && prompt.contains("Be brief.") && !prompt.contains("Test it."))
    try box.transit("approve", "1", "-c", "Mind the cache")
    try shop.awaitReview(of: 1)
    let reply = try box.text(of: "reply")
    #expect(reply.contains("Mind the cache") && reply.contains("Test it.") && !reply.contains("Lint it."))
    let again = try JSON(parsing: box.text(of: "again"))
    #expect(again["job"] == "build" && again["task"]["spec"] == "- [ ] One\n- [ ] Two")
    #expect(try box.task(1).summary.checklist.text == "1/2" && shop.starts() == ["T-1", "T-1"])
  }

  @Test func startingACardWithoutASpecAsksAndAPlannersCodeIsNamed() throws {
    let shop = try Workshop(Sandbox())
    try shop.box.seed("Vague", .planning)
    let screen = try Terminal.board(shop.box)
    try screen.press("W")
    try screen.see("T-1 has no approved spec", "plan it", "build it now")
    try screen.press("Enter")
    try screen.see("1 needs you")
    try screen.press("i")
    try screen.see("asked for a plan, and has handed over code")
  }

  @Test func aSpecOfFilesIsRenderedAndOpensOnWhatChanged() throws {
    let shop = try Workshop(Sandbox())
    try shop.box.seed("Files")
    try shop.script(
      "all", #"echo "**Line $(wc -l < ~/log)**" >> spec.md; transit move 1 ready-for-implementation; exit"#)
    try shop.box.transit("start", "1", "--plan")
    let screen = try Terminal.board(shop.box)
    try screen.press("i")
    try screen.see("No spec came with this handoff", "spec.md ──", "  Line 1")
    try eventually("the window to close") { try shop.windows().isEmpty }
    try shop.box.transit("send-back", "1", "-c", "More")
    try shop.box.transit("run", "--once")
    let patch = try shop.box.transit("diff", "1", "--new")
    #expect(patch.contains("+**Line 2**") && !patch.contains("+**Line 1**"))
  }

  @Test func theDemosSpecCanBeEditedAndApproved() throws {
    let box = try Sandbox()
    let screen = try Terminal(box, "transit demo", with: ["EDITOR": "sed -i s/night/hour/"])
    try screen.see("q quit")
    try screen.press("/", "T-20", "Enter", "d")
    try screen.see("each night", "3. Alert when a snapshot is old (in Lantern)")
    try screen.press("e")
    try screen.see("each hour", "a approve")
    try screen.press("a")
    try screen.see("queued its 3 steps", "0/3 steps")
  }
}
