import GitKit
import SystemKit
import TransitDomain

/// The base branch of a repository at one moment, and the only code that moves it.
///
/// The branch only ever moves forward. If it is checked out, git updates those files and leaves the user's own
/// uncommitted changes as they are.
struct BaseBranch {
  private static let timeLimit: Duration = .seconds(600)

  let name: String
  /// The commit that a merge builds on: the local branch, or the remote's if that is ahead and the project pushes.
  let target: String
  private let base: Branches.Base
  private let repository: Repository
  private let remote: CodeRemote?
  /// The worktree in which the branch is checked out.
  private let checkout: Repository?

  /// Reads the branch. If the project pushes, it fetches the remote's first.
  init(_ name: String, in repository: Repository, pushes: Bool) throws {
    remote = pushes ? try CodeRemote(of: repository) : nil
    if try remote?.commit(of: name) != nil { try remote?.fetch(name) }
    let branches = try Branches(of: repository)
    guard let base = branches.base(configured: name, taskBranch: nil) else {
      throw TransitError.cannotMerge(.noBase(configured: name))
    }
    self.name = name
    self.base = base
    self.repository = repository
    checkout = branches.worktree(of: name).flatMap(Repository.init)
    guard let remote, let pushed = base.remote, try !repository.isAncestor(pushed, of: base.commit) else {
      target = base.commit
      return
    }
    guard try repository.isAncestor(base.commit, of: pushed) else {
      throw TransitError.cannotMerge(.baseDiverged(base: name, remote: remote.name))
    }
    target = pushed
  }

  /// Throws unless the branch can move to a commit without touching any of the user's work.
  /// - Parameter reader: The repository, with access to the commit.
  func checkCanMove(to commit: String, reading reader: Repository) throws {
    guard commit != base.local else { return }
    try repository.checkNoRebase(of: name)
    guard let checkout, let old = base.local else { return }
    try checkout.checkIsIdle()
    var git = checkout.usersGit
    git.variables["GIT_OPTIONAL_LOCKS"] = "0"
    let status = try git.output(
      ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=no"], timeout: Self.timeLimit)
    let edited = Set(status.split(separator: 0).map { String(decoding: $0.dropFirst(3), as: UTF8.self) })
    let added = try reader.changedPaths(from: old, to: commit, options: ["--diff-filter=A"])
    let inTheWay =
      try reader.changedPaths(from: old, to: commit).filter(edited.contains)
      + added.filter { !edited.contains($0) && FileSystem.kind(of: checkout.folder + "/" + $0) == .file }
    guard inTheWay.isEmpty else {
      throw TransitError.cannotMerge(.filesInTheWay(paths: inTheWay, folder: checkout.folder))
    }
  }

  /// Moves the branch to a commit that descends from `target`. Returns false if someone else has moved it meanwhile.
  ///
  /// The push comes first, so that a rejected one leaves this repository as it was.
  func move(to commit: String) throws -> Bool {
    let now = try Branches(of: repository)
    guard now.local[name] == base.local, now.worktree(of: name) == checkout?.folder else { return false }
    if let remote, commit != base.remote {
      do { try remote.push(commit, to: name) } catch {
        guard let theirs = try? remote.commit(of: name), theirs != base.remote else { throw error }
        return false
      }
    }
    guard commit != base.local else { return true }
    let result = try fastForward(to: commit)
    let reached = try Branches(of: repository).local[name]
    guard reached == base.local else { return try reached.map { try repository.isAncestor(commit, of: $0) } ?? false }
    throw TransitError.cannotMerge(
      .refusedByGit(reason: result.errors.trimmed.lines.map(\.trimmed).joined(separator: " ")))
  }

  private func fastForward(to commit: String) throws -> ChildProcess.Result {
    guard var git = checkout?.usersGit else {
      let command = ["update-ref", "-m", "transit merge", "refs/heads/" + name, commit, base.local ?? ""]
      return try repository.usersGit.run(command, timeout: Self.timeLimit)
    }
    git.settings = ["branch.\(name).mergeOptions=", "merge.verifySignatures=false"]
    git.variables["GIT_REFLOG_ACTION"] = "transit merge"
    let command = ["merge", "--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore", commit]
    return try git.run(command, timeout: Self.timeLimit)
  }
}
