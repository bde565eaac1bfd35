extension MissingCode {
  var message: String {
    switch self {
    case .noBranchNamed(let task):
      "\(task) has no code to show, because it names no branch or worktree on this machine."
    case .onAnotherMachine(let branch, let machine, let worktree):
      "The branch \(branch.quoted) is not on this machine. It is on \(machine)\(Self.place(worktree))."
    case .noCheckout(let branch, let project, let worktree):
      "The worktree of \(branch.quoted) is not there\(Self.place(worktree)), and no checkout of \(project) is known here."
    case .noCommit(let folder): "The repository in \(folder) has no commit yet."
    case .cannotFetch(let branch, let machine, let reason):
      "The branch \(branch.quoted) is on \(machine), and could not be fetched. \(reason)"
    case .brokenWorktree(let path):
      "Git cannot open the worktree \(path). If its repository has moved, run `transit project link` there."
    case .noSuchBranch(let branch, let folder):
      "There is no branch \(branch.quoted) in \(folder). It may have been deleted."
    }
  }

  private static func place(_ worktree: String?) -> String { worktree.map { ", in " + $0 } ?? "" }
}
