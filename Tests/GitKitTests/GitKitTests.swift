import GitKit
import SystemKit
import TestSupport
import Testing

/// GitKit against real repositories, without any task.
struct GitKitTests {
  private let box: Sandbox

  init() throws {
    box = try Sandbox()
    try run(
      "git init -q -b main .; git config user.name me; git config user.email me@localhost; put a; put b", in: "repo")
  }

  @discardableResult
  private func run(_ script: String, in folder: String = "repo") throws -> String {
    try FileSystem.makeDirectory(box.root + "/" + folder)
    return try box.inFolder(folder, script)
  }

  private func open(_ folder: String = "repo") throws -> Repository {
    var repository = try #require(try Repository(at: box.root + "/" + folder))
    try repository.keepObjects(in: box.root + "/objects")
    return repository
  }

  private func hash(_ name: String) throws -> String { try run("git rev-parse \(name)") }

  @Test func aFolderInsideAWorktreeIsNoWorktreeItself() throws {
    try run("mkdir inner")
    #expect(try Repository(at: box.root) == nil && Repository(at: "relative") == nil)
    #expect(try Repository(at: box.root + "/repo/inner")?.root == box.root + "/repo")
    #expect(try Repository(worktreeAt: box.root + "/repo/inner") == nil)
  }

  @Test func aFailureIsNeverTheAnswerNo() throws {
    let (repository, first, second) = try (open(), hash("HEAD~"), hash("HEAD"))
    #expect(try repository.isAncestor(first, of: second) && !repository.isAncestor(second, of: first))
    #expect(try !repository.isAncestor(String(repeating: "1", count: 40), of: second))
    try run("echo '[broken' >> .git/config")
    #expect(throws: GitError.self) { try repository.isAncestor(first, of: second) }
    #expect(throws: GitError.self) { try repository.has(first) }
    #expect(throws: GitError.self) { try repository.mergeBase(first, second) }
    #expect(throws: GitError.self) { try Repository(at: box.root + "/repo") }
  }

  @Test func aMessageIsTakenApart() throws {
    try run(
      "git commit -q --allow-empty -m 'Do it' -m 'Because.' -m 'Reviewed-by: me <me@localhost>'; git revert --no-edit HEAD~"
    )
    let messages = try open().messages(of: hash("HEAD~"), after: [hash("HEAD~3")])
    #expect(messages.map(\.subject) == ["Write b", "Do it"] && messages.map(\.body) == ["", "Because."])
    #expect(messages[1].trailers == ["Reviewed-by: me <me@localhost>"])
    #expect(try open().reverts(in: [hash("HEAD")], after: []).map(\.reverted) == [hash("HEAD~2")])
  }

  @Test func eachRemoteIsTheOneThatGitWouldUse() throws {
    try run(
      """
      for name in origin my/fork; do git remote add $name ../none; git update-ref refs/remotes/$name/main HEAD~; done
      git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/main; git config remote.pushDefault my/fork
      git config branch.other.pushRemote origin
      """)
    let branches = try Branches(of: open())
    #expect(branches.remoteDefault == "main" && branches.current == "main")
    #expect(try branches.remotes["my/fork"] == ["main": hash("HEAD~")])
    #expect(branches.fetchRemote(of: "main") == "origin" && branches.pushRemote(of: "main") == "my/fork")
    #expect(branches.pushRemote(of: "other") == "origin")
  }

  @Test func aSubmoduleAndASeparateGitFolderAreFoundAtTheirFiles() throws {
    try run(
      "git init -q; git -c protocol.file.allow=always submodule -q add ../repo inner; git -C inner worktree add -q ../../w",
      in: "outer")
    #expect(try open("w").worktrees().first?.path == box.root + "/outer/inner")
    #expect(try GitFolder(at: box.root + "/w").mainFolder() == box.root + "/outer/inner")
    try run("git clone -q --separate-git-dir apart.git repo apart; git -C apart worktree add -q ../w2", in: ".")
    #expect(try open("apart").worktrees().first?.path == box.root + "/apart")
    #expect(try open("w2").worktrees().first?.isUnlocated == true)
    #expect(GitFolder.identity(of: box.root + "/apart") == box.root + "/apart.git")
  }

  @Test(arguments: [("cherry-pick side", "cherry-pick"), ("merge side", "merge"), ("rebase side", "rebase")])
  func anOperationInProgressIsNamed(command: String, name: String) throws {
    #expect(try open().operationInProgress() == nil)
    try run("git checkout -qb side; put a side; git checkout -q main; put a main; git \(command) || true")
    #expect(try open().operationInProgress() == name)
    #expect(try open().worktree(rebasing: "main") == (name == "rebase" ? box.root + "/repo" : nil))
  }

  @Test func changesAreRecognizedAmongOthersInTheSameFile() throws {
    try run(#"put a "$(seq 20)"; git checkout -qb side; put a "$(seq 21)"; git checkout -q main; put a "$(seq 0 20)""#)
    let (start, side) = try (hash("side~"), hash("side"))
    #expect(try !open().commit(hash("main"), hasChangesFrom: start, to: side))
    try run("git cherry-pick side")
    #expect(try open().commit(hash("main"), hasChangesFrom: start, to: side))
  }

  @Test func aFastForwardMovesNoOtherBranch() throws {
    try run("git checkout -qb new; put c; git checkout -qb other main")
    let writer = RepositoryWriter(try #require(try Repository(at: box.root + "/repo")))
    let (old, new) = try (hash("main"), hash("new"))
    #expect(throws: GitError.self) { try writer.fastForward(checkedOutBranch: "main", from: old, to: new) }
    #expect(throws: GitError.self) { try writer.fastForward(idleBranch: "other", to: new) }
    #expect(throws: GitError.self) { try writer.fastForward(idleBranch: "new", to: old) }
    #expect(try run("git rev-parse main other new; ls") == "\(old)\n\(old)\n\(new)\na\nb")
    try writer.fastForward(idleBranch: "main", to: new)
    try writer.fastForward(checkedOutBranch: "other", from: old, to: new)
    #expect(try run("git rev-parse main other; git status --short; ls") == "\(new)\n\(new)\na\nb\nc")
  }

  @Test(arguments: [
    "git config filter.f.smudge false; git config filter.f.clean cat; git config filter.f.required true; echo 'z filter=f' > .git/info/attributes",
    "touch .git/refs/heads/main.lock",
    #"printf '#!/bin/sh\n! grep -q refs/heads/main' > .git/hooks/reference-transaction; chmod +x .git/hooks/reference-transaction"#,
  ])
  func aFastForwardThatFailsHalfwayIsTakenBack(obstacle: String) throws {
    try run("put z; git checkout -qb new; put a new; git rm -q b; mkdir d; put d/e; put z new; git checkout -q main")
    try run("echo mine > staged; git add staged; \(obstacle)")
    let state = "git rev-parse main; git ls-files -s; git status --short; grep -r . --exclude-dir=.git . | sort; ls"
    let before = try run(state)
    let writer = RepositoryWriter(try #require(try Repository(at: box.root + "/repo")))
    #expect(throws: GitError.self) {
      try writer.fastForward(checkedOutBranch: "main", from: hash("main"), to: hash("new"))
    }
    #expect(try run(state) == before)
  }

  @Test func aTemporaryWorktreeIsCompleteAndLeavesNothing() throws {
    try run("mkdir in out; put in/a; put out/b; git sparse-checkout init --cone; git sparse-checkout set in")
    let repository = try #require(try Repository(at: box.root + "/repo"))
    let files = try TemporaryWorktree.with(repository, at: hash("main"), in: box.root + "/temporary") { worktree in
      try box.inFolder(worktree.path, "mkdir locked; touch locked/file; chmod 500 locked; ls out")
    }
    #expect(files == "b")
    #expect(try run("git worktree list | wc -l; ls ../temporary; ls") == "1\na\nb\nin")
  }

  @Test func whatAPowerCutHasLeftGoesWithTheNextTemporaryWorktree() throws {
    try run(
      #"git worktree add -q --detach ../temporary/transit-old/transit-old; printf %s "$PWD/.git" > ../temporary/transit-old/repository"#
    )
    let repository = try #require(try Repository(at: box.root + "/repo"))
    try TemporaryWorktree.with(repository, at: hash("main"), in: box.root + "/temporary") { _ in }
    #expect(try run("git worktree list | wc -l; ls ../temporary") == "1")
  }

  @Test func aPushReplacesOnlyWhatItExpects() throws {
    try run("git init -q --bare ../origin.git; git remote add origin ../origin.git")
    let remote = RepositoryRemote("origin", of: try #require(try Repository(at: box.root + "/repo")))
    let (first, second) = try (hash("HEAD~"), hash("HEAD"))
    #expect(try remote.fetch("work") == nil)
    try remote.push(first, to: "work", replacing: nil)
    #expect(throws: GitError.self) { try remote.push(second, to: "work", replacing: nil) }
    #expect(throws: GitError.self) { try remote.push(second, to: "*", replacing: nil) }
    #expect(try remote.fetch("work") == first)
    try remote.push(nil, to: "work", replacing: first)
    #expect(try remote.commit(of: "work") == nil)
  }

  @Test func gitsWordsComeWithoutItsProgress() {
    let errors =
      "Counting objects: 50%\rCounting objects: 100%, done.\nremote: Resolving deltas: 1%\nremote: No.   \nhint: Hm\n"
    #expect(GitError.failed(folder: "/", status: 1, errors: errors).words == "remote: No.")
  }
}
