import GitHubKit
import GitKit
import TransitDomain
import TransitStore

/// The title and the body of a pull request.
package struct PullRequestText: Equatable, Sendable {
  package var title: String
  package var body: String

  package init(title: String, body: String) {
    self.title = title
    self.body = body
  }

  /// Takes the task's name and its commits' messages. Its description, spec and comments are never published.
  init(of code: TaskCode) throws {
    let messages = try code.repository.messages(of: code.version.commit, after: [code.version.from])
    let entries = messages.map(\.listEntry)
    self.init(title: String(code.task.name.prefix(256)), body: String(entries.joined(separator: "\n\n").prefix(60_000)))
  }
}

extension PullRequestText: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    title = try stored("title", \.title)
    body = try stored("body", \.body)
  }
}

/// Pushes reviewed code, opens the task's pull request unless it has one, and records the user's approval.
///
/// GitHub allows one open pull request for a branch. So a run that was killed, or another machine's, leads to the same one.
final class PullRequestOpening {
  private let code: TaskCode
  private let base: BaseBranch
  private let route: MergeRoute
  private let github: GitHub
  /// It is nil if the task has an open pull request.
  private let repository: GitHubRepository?

  private var task: TaskSummary { code.task }
  private var tasks: TaskService { route.tasks }

  /// It throws if no pull request could be opened, so that nothing is checked or pushed in vain.
  init(code: TaskCode, base: BaseBranch, route: MergeRoute) throws {
    self.code = code
    self.base = base
    self.route = route
    guard code.source.branch != nil, !code.source.isOnBase else {
      throw TransitError.cannotMerge(
        .notPublished(task: code.task.fullLabel, reason: "A pull request needs a branch of the task's own."))
    }
    github = GitHub(in: route.checkout.folder)
    repository = try code.task.openPullRequest == nil ? askingGitHub(github.repository) : nil
  }

  func publish(_ commit: String) throws -> MergeOutcome {
    let version = CodeVersion(
      commit: commit, tree: try route.checkout.tree(of: commit), from: code.version.from, uncommitted: [])
    let pushed = try TaskBranches(review: route.review, tasks: tasks).publish(
      version, of: tasks.detail(.id(task.id)).task, code, mayPrompt: route.options.mayPrompt)
    let pullRequest = try repository.map { try open(pushed, in: $0) } ?? required(task.openPullRequest, "pr")
    var record = CodeRecord(mergeState: .unmerged)
    record.pullRequest = pullRequest
    if task.work.code.current != version {
      record.handed = version
      record.place =
        task.work.code.place ?? tasks.store.places.place(branch: task.branch, worktree: task.worktree)
    }
    // If the task has moved on meanwhile, this approval is for a handoff that is over, and has no effect.
    record.approval = try tasks.reopenForReview(task, by: route.actor).work.handoff.map {
      PullRequest.Approval(handoff: $0.id, version: version, machineID: tasks.store.places.localAgent("").machineID)
    }
    if try task.status != .done && tasks.summary(.id(task.id)).request != task.request { record.handed = nil }
    try tasks.record(record, about: nil, of: task.id, metadata: ["git.pr": pullRequest.url], by: route.actor)
    return MergeOutcome(
      task: try tasks.summary(.id(task.id)), base: base.name,
      kind: .pullRequest(step: repository == nil ? .updated : .opened))
  }

  private func open(_ pushed: PushedBranch, in repository: GitHubRepository) throws -> PullRequest {
    var text = try route.options.pullRequestText ?? PullRequestText(of: code)
    if let lines = route.options.message?.trimmed.unlessBlank?.lines, route.options.pullRequestText == nil {
      text.title = lines[0]
      if lines.count > 1 { text.body = lines.dropFirst().joined(separator: "\n").trimmed }
    }
    let owner = route.checkout.pushAddress(of: pushed.remote).flatMap { RepositoryName($0).owner }
    let fork = owner.flatMap { $0 == repository.owner.lowercased() ? nil : $0 + ":" } ?? ""
    let address = try askingGitHub {
      try github.open(from: fork + pushed.branch, into: base.name, of: repository, title: text.title, body: text.body)
    }
    try route.service.pullRequests.trust(address.repository.host)
    return PullRequest(number: address.number, url: address.url, branch: pushed.branch, base: base.name)
  }
}

/// Runs a call of gh, and gives its failure as one of Transit's.
func askingGitHub<Value>(_ call: () throws -> Value) throws -> Value {
  do { return try call() } catch let error as GitHubError {
    throw TransitError.cannotMerge(.gitHubFailed(reason: error.message))
  }
}
