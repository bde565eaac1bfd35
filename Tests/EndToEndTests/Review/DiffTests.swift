import TestSupport
import Testing
import TransitApplication
import TransitDomain

struct DiffTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try box.seed("Retry")
    let worktree = try box.makeWorktree()
    try box.shell("cd work && transit claim 1 && echo four >> retry.txt && git commit -qam Four").succeeded()
    #expect(try box.task(1).metadata["git.worktree"] == worktree)
  }

  private func diff() throws -> Diff {
    try box.workspace.review.changes(of: box.workspace.tasks.detail(.number(1))).whole
  }

  private func problem() throws -> String? { #expect(throws: TransitError.self) { try diff() }?.message }

  @Test func theDiffStartsWhereTheBranchLeftTheDefaultOne() throws {
    try box.shell("cd orbit && echo x > later.txt && git add . && git commit -qm Later").succeeded()
    try box.shell(
      "cd work && mv retry.txt 'a b.txt' && sed -i 's/two words/two big words/' 'a b.txt' && seq 99 > big && echo big > .gitignore"
    ).succeeded()
    let diff = try diff()
    #expect(diff.files.map(\.path) == [".gitignore", "a b.txt", "retry.txt"])
    try box.shell("cd work && rm .gitignore big && mv 'a b.txt' retry.txt").succeeded()
    let edited = try self.diff()
    let index = try #require(edited.lines.firstIndex { $0.kind == .added })
    #expect(edited.lines[index].number == 2)
    #expect(edited.words(at: index).filter(\.isChanged).map(\.text).joined().trimmed == "big")
  }

  @Test func aHunkBeforeAnyFileIsIgnored() {
    #expect(Diff(counts: Array("1\t0\tx\0".utf8), patch: Array("@@ -1 +1 @@\n+a\n".utf8)).lines.isEmpty)
  }

  @Test func whatIsMissingIsNamed() throws {
    try box.shell("rm -rf work").succeeded()
    #expect(try diff().files.map(\.added) == [1])
    try box.shell("cd orbit && git worktree prune && git branch -D retry").succeeded()
    #expect(try problem()?.contains("It may have been deleted") == true)
    try box.respond(.release, 1)
    try box.claim(1, as: "codex")
    #expect(try problem()?.contains("is not on this machine. It is on desk, in /") == true)
  }

  @Test func nothingInATaskOrARepositoryIsRun() throws {
    let settings = ["diff.external", "diff.x.textconv", "filter.x.clean", "core.fsmonitor"].map {
      "git config \($0) 'touch \(box.root)/ran'"
    }
    try box.shell(
      "cd work && echo '* diff=x filter=x' > .gitattributes && git config filter.x.required true && "
        + settings.joined(separator: " && ")
    ).succeeded()
    #expect(try diff().files.count == 2)
    for branch in ["--output=\(box.root)/ran", "main^{/Start}"] {
      try box.edit(1, TaskEdit(metadata: ["git.branch": branch]))
      #expect(try problem()?.contains("There is no branch") == true)
    }
    #expect(try box.shell("test -e ran").status == 1)
  }
}
