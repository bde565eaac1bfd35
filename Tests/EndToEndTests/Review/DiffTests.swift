import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitStore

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
    try box.workspace.review.changes(of: box.workspace.tasks.detail(.number(1))).diff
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

  /// The paths of the diff, each with its first note if it has no counts.
  private func entries() throws -> [String] {
    let diff = try diff()
    return diff.files.map { $0.added + $0.removed > 0 ? $0.path : "\($0.path): \(diff.lines[$0.start + 1].text)" }
  }

  @Test func aNestedRepositoryIsNamedAndTheRestIsShown() throws {
    try box.shell("cd work && git init -q app && echo x > app/file").succeeded()
    #expect(try entries() == ["retry.txt", "app/: A git repository of its own, which is not shown"])
  }

  @Test func aNewFileOutsideASparseCheckoutIsShown() throws {
    try box.shell("cd work && mkdir lib && echo x > lib/old && git add . && git commit -qm Lib").succeeded()
    try box.shell("cd work && git sparse-checkout set docs && mkdir out && echo y > out/new").succeeded()
    #expect(try entries() == ["lib/old", "out/new", "retry.txt"])
  }

  @Test func aLargeUncommittedFileIsNamedAndNotCopied() throws {
    try box.shell("cd work && head -c 9000000 /dev/urandom > dump").succeeded()
    #expect(try entries() == ["retry.txt", "dump: An uncommitted file of over 8 MiB, which is not shown"])
    try box.shell("cd work && transit move 1 ready-for-review").succeeded()
    #expect(try box.shell(#"find "$1" -type f -size +1M"#, box.store.places.reviews).succeeded().text.isEmpty)
  }

  @Test func aFileUnderAFilterIsNeverShownAsChangedFromItsStoredForm() throws {
    let script = """
      cd orbit && git config filter.demo.clean 'sed s/plain/stored/' && git config filter.demo.smudge 'sed s/stored/plain/'
      echo '*.dat filter=demo' > .gitattributes && echo plain > a.dat && git add . && git commit -qm Data
      cd ../work && git rebase -q main && touch -d '1 hour ago' a.dat
      """
    try box.shell(script).succeeded()
    let note = "May have uncommitted changes. Transit does not run the git filter that could tell"
    #expect(try entries() == ["retry.txt", "a.dat: " + note])
    try box.shell("cd work && git update-index --refresh").succeeded()
    #expect(try entries() == ["retry.txt"])
  }

  @Test func aSubmoduleWithEditsIsNamedAndItsFilterDoesNotRun() throws {
    let script = """
      git init -q lib && cd lib && echo 1 > code && echo 'code filter=mark' > .gitattributes && git add . && git commit -qm Lib
      cd ../work && git -c protocol.file.allow=always submodule add -q "$1/lib" lib && git commit -qm Lib
      git -C lib config filter.mark.clean "touch $1/ran; cat"
      """
    try box.shell(script, box.root).succeeded()
    #expect(try entries() == [".gitmodules", "lib", "retry.txt"])
    try box.shell("echo 2 > work/lib/code").succeeded()
    #expect(try entries().last == "lib: A submodule with uncommitted changes, which are not shown")
    #expect(try box.shell("test -e ran").status == 1)
  }

  @Test func filesThatAreDeletedStagedOrReplacedByFoldersAreShown() throws {
    let script = """
      cd work && echo a > staged && git add staged && rm retry.txt && mkdir retry.txt && seq 9 > retry.txt/inside
      echo b > ./--option && echo c > "$(printf 'caf\\351')"
      """
    try box.shell(script).succeeded()
    try box.edit(1, TaskEdit(metadata: ["git.worktree": box.root + "/work/retry.txt"]))
    #expect(try entries() == ["--option", "caf\u{FFFD}", "retry.txt", "retry.txt/inside", "staged"])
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
