import SystemKit
import TransitDomain
import TransitStore

// Notices code that has reached its base branch without Transit, for example through a pull request.
extension TaskService {
  /// Looks at every task whose code is not merged, and records those that are by now.
  package func noteArrivals() throws(TransitError) {
    let waiting = try store.read { snapshot in
      let projects = try snapshot.projects()
      var waiting: [ListedTask] = []
      try snapshot.forEachTask(includingFinished: false) { task in
        guard task.awaitsMerge, let project = projects[task.projectID] else { return }
        waiting.append(ListedTask(task: task, project: project, now: snapshot.now))
      }
      return waiting
    }
    noteArrivals(among: waiting)
  }

  /// Returns whether it has recorded anything, so that the tasks must be read again.
  @discardableResult
  func noteArrivals(among tasks: some Sequence<ListedTask>) -> Bool {
    var hasRecorded = false
    let waiting = tasks.filter(\.task.awaitsMerge)
    for group in Dictionary(grouping: waiting, by: \.project.id).values {
      // A repository that cannot be read now leaves its tasks as they are. Their diffs say what is wrong with it.
      if (try? noteArrivals(of: group.map(\.task), in: group[0].project)) == true { hasRecorded = true }
    }
    return hasRecorded
  }

  private func noteArrivals(of tasks: [TaskSummary], in project: Project) throws -> Bool {
    let review = recorder.review
    let settings = try store.settings(of: project)
    guard settings.merge != .off else {
      for task in tasks { try record(.untracked, for: task) }
      return true
    }
    let folder = try review.checkout(of: project) ?? tasks.lazy.compactMap(review.worktree).first
    guard let repository = folder.flatMap(Repository.init) else { return false }
    let branches = try Branches(of: repository)
    var hasRecorded = false
    for task in tasks {
      guard let base = branches.base(configured: settings.base, taskBranch: task.branch) else { continue }
      // The search is slow, and its answer stays the same until the base branch moves.
      let stamp = Array((base.commits + [task.status.rawValue, task.work.code.handed?.tree ?? ""]).joined().utf8)
      let path = review.folder(of: task.id) + "/compared"
      guard try FileSystem.contents(of: path) != stamp else { continue }
      if (try? hasArrived(task, in: base)) == true {
        try record(.merged(base: base.name, commit: nil), for: task)
        hasRecorded = true
      } else {
        try FileSystem.makeDirectory(review.folder(of: task.id))
        try File(path, .replace).write(stamp)
      }
    }
    return hasRecorded
  }

  /// The code counts as merged if the base has the branch as it is now, or the version that the user approved.
  private func hasArrived(_ task: TaskSummary, in base: Branches.Base) throws -> Bool {
    try recorder.review.withCode(of: detail(.id(task.id))) { code in
      if try code.isMerged() { return true }
      guard task.status == .done, code.hasChangedSinceHandoff, let handed = task.work.code.handed else { return false }
      return try base.commits.contains { try code.repository.hasArrived(handed, in: $0) }
    }
  }

  private func record(_ state: CodeRecord.MergeState, for task: TaskSummary) throws {
    try record(CodeRecord(mergeState: state), about: task.work.code.handed, of: task.id, by: .user(Author.transit.name))
  }
}
