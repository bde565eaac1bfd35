import JSONKit
import TestSupport
import Testing

/// Transit may be run from a git hook, whose environment points at the hook's repository.
struct GitEnvironmentTests {
  @Test func aClaimRecordsTheBranchOfTheCurrentFolderWhateverGitDirSays() throws {
    let box = try Sandbox()
    try box.seed("Retry")
    try box.transit("queue", "1")
    let worktree = try box.makeWorktree(branch: "retry")
    let hookEnvironment = ["GIT_DIR": box.root + "/orbit/.git", "GIT_WORK_TREE": box.root + "/orbit"]
    try box.shell("cd work && transit claim 1 --author builder", with: hookEnvironment).succeeded()
    let metadata = try box.json("show", "1")["metadata"]
    #expect(metadata == ["git.branch": "retry", "git.worktree": .string(worktree)])
  }
}
