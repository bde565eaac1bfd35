import GitHubKit
import GitKit
import SystemKit
import TransitDomain
import TransitStore

// The steps that take a task out of its pull request's hands: back to its agent, or back to the user's review.
extension PullRequestStep {
  /// How often a pull request goes back to the agent before it is left to the user.
  private static let sendBackLimit: Int = 2
  /// How many of the failed checks have their logs fetched.
  private static let logLimit: Int = 3

  /// Gives the task to its agent, and returns a sentence that says so. Returns nil if it is left to the user.
  func sendBack(_ fault: PullRequestVerdict.Fault, of pullRequest: PullRequest, _ approval: PullRequest.Approval) throws
    -> String?
  {
    guard Conversation(found.task).latestAgent != nil, sendBackCount < Self.sendBackLimit else { return nil }
    let note: String
    switch fault {
    case .failed(let checks):
      try CommandOutputs(in: tasks.store.places).save(
        checks.enumerated().map { (name: "The check " + $1.name.visible.quoted, output: log(of: $1, at: $0)) },
        sentWith: approval.handoff)
      note =
        "A check has failed on your pull request, \(pullRequest.url). Fix that, commit, and hand over again. Do not push."
    case .conflict, .behind: note = try noteAboutBase(of: pullRequest)
    }
    var seen = Seen(task)
    seen.code = .justRead(approval.version)
    let outcome = try inbox.respond(
      .sendBack, to: .named([.id(task.id)]), text: note, seen: [seen], options: WriteOptions(checksRemote: true),
      by: .transit)[0]
    let place = outcome.after.summary.work.needsNewAgent ? "the queue" : "its agent"
    return
      "Pull request \(pullRequest.label) \(fault.words(base: pullRequest.base)) \(task.fullLabel) went back to \(place)."
  }

  /// Brings commits that someone else has pushed to the task's worktree, which puts the task back in review.
  /// Returns nil if it has done so.
  func followHead(after approval: PullRequest.Approval) throws -> PullRequestVerdict? {
    let unapproved = "has commits that you have not approved. "
    guard review.isLocal(task), let branch = task.pullRequest?.branch else {
      return .waitBriefly(.otherMachine, unapproved + "Review them on the machine that has the task's worktree.")
    }
    let objection = try review.withCode(of: found) { code -> PullRequestVerdict? in
      let checkout = try code.finder.usersCheckout()
      guard let remote = code.source.branches.pushRemote(of: branch),
        let tip = try RepositoryRemote(remote, of: checkout).update(branch)
      else { return .tell("has lost its branch. Restore that on GitHub.") }
      // GitHub takes a moment to notice a push.
      guard tip != approval.version.commit else { return .waitBriefly(.github, "does not show the latest push.") }
      if code.version.commit == tip { return nil }
      guard code.ownWorktree != nil, code.version.hasSameCode(as: approval.version) else {
        return .tell(unapproved + "Pull \(remote)/\(branch) into the task's branch, read the diff, and merge again.")
      }
      try code.keep(in: review.folder(of: task.id))
      return try RepositoryWriter(code.repository).resetKeepingEdits(to: tip)
        ? nil : .tell(unapproved + "A file in the task's worktree is in their way.")
    }
    if let objection { return objection }
    // The new commits may have brought in a newer base branch, whose changes are not the task's.
    try fetchBase(status.base)
    let record = try review.withCode(of: found, tasks.recorder.record)
    try tasks.record(record, about: approval.version, of: task.id, by: .transit)
    return nil
  }

  /// Counts Transit's send-backs of approved code, since the user's own last one.
  private var sendBackCount: Int {
    let changes = found.task.changes.filter { !found.task.voided.contains($0.id) }
    let approved = Set(changes.compactMap(\.context.code?.approval?.handoff))
    return changes.filter { $0.workEvent?.isVerdict == true }.reversed().prefix { $0.author.role == .transit }
      .count { $0.repliesTo.map(approved.contains) == true }
  }

  private func log(of check: PullRequestStatus.Check, at index: Int) -> String {
    guard let job = check.job, index < Self.logLimit else { return "Its log is on the pull request's page." }
    do {
      return try GitHub().log(ofJob: job, in: address.repository).endOfJobLog
    } catch {
      return "Its log could not be fetched. " + error.message
    }
  }

  private func noteAboutBase(of pullRequest: PullRequest) throws -> String {
    let plain = "Your pull request, \(pullRequest.url), is behind \(pullRequest.base) or conflicts with it. "
    let advice = "Fetch that branch, rebase onto it, and hand over again. Do not push."
    do {
      try fetchBase(pullRequest.base)
      return try review.withCode(of: found, fetching: true) { code in
        guard let base = code.source.base else { return plain + advice }
        guard case .conflicts(let paths) = try review.mergeability(of: code) else {
          return plain + "Rebase it onto \(base.label), and hand it over again. Do not push."
        }
        return code.note(aboutConflictsIn: paths, with: base)
      }
    } catch TransitError.missingCode {
      return plain + advice
    }
  }
}

extension PullRequestVerdict.Fault {
  /// The end of a sentence that starts with "Pull request #7".
  func words(base: String) -> String {
    switch self {
    case .failed(let checks): "has failed \(checks.map { $0.name.visible.quoted }.listed)."
    case .conflict: "conflicts with \(base)."
    case .behind: "is behind \(base), and must be up to date to be merged."
    }
  }
}

extension String {
  /// The lines of a job's log up to its last error, without times and colours. What follows is the runner's own clean-up.
  fileprivate var endOfJobLog: String {
    let all = String(decoding: utf8.suffix(1 << 20), as: UTF8.self).lines
    let end = all.lastIndex { $0.contains("##[error]") }.map { $0 + 1 } ?? all.count
    return all[..<end].suffix(200).map { line in
      let first = line.prefix { $0 != " " }
      let text =
        first.count > 20 && first.hasSuffix("Z") && first.hasPrefix("2") ? line.dropFirst(first.count + 1) : line[...]
      let pieces = text.prefix(1000).split(separator: "\u{1B}[", omittingEmptySubsequences: false)
      return (pieces.prefix(1) + pieces.dropFirst().map { $0.drop { !$0.isLetter }.dropFirst() }).joined().visible
    }.joined(separator: "\n")
  }
}
