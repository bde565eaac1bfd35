import TransitApplication
import TransitDomain
import TransitPresentation

/// A merge or a revert on the board. It runs in a process of its own, and the board only waits for its report.
struct BoardMerge: Sendable {
  let task: TaskSummary
  var job: MergeJob
  /// Whether to use a pull request, whatever the project's way is.
  private var wantsPullRequest: Bool = false

  init(_ task: TaskSummary, shown: CodeVersion?, isRevert: Bool) {
    self.task = task
    job = MergeJob(task, shown: shown, isRevert: isRevert)
  }

  private var name: String { "the \(job.isRevert ? "revert" : "merge") of \(task.fullLabel)" }
  private var begin: Directive {
    .updateFeatures { [id = task.id] features in
      features.merging.insert(id)
      if !job.isRevert { features.history.record(.merge(of: id), from: .edit) }
    }
  }

  private var end: Directive { .updateFeatures { [id = task.id] in $0.merging.remove(id) } }

  /// Starts the merge. If that would open a pull request, it first shows the title and the body.
  var start: Request {
    var request = Request.write(name) { workspace in
      do {
        if !job.isRevert, job.pullRequestText == nil,
          let text = try workspace.pullRequests.text(for: task.id, wantsPullRequest: wantsPullRequest)
        {
          return [
            end, .suggest("Nothing is pushed until you confirm."), .open(FormView(PullRequestForm(self, text: text))),
          ]
        }
        return [begin, .request(awaiting(try workspace.mergeJobs.start(job), wasOnTerminal: false))]
      } catch {
        return [end, .fail(TransitError(error))]
      }
    }
    request.isIncidental = true
    return request
  }

  static func questionBeforeRevert(of task: TaskSummary) -> Page {
    let text =
      "A new commit takes its code out of \(task.work.code.merge?.base ?? "the base branch"), and the task goes back to "
      + "review with its work."
    let revert = BoardMerge(task, shown: nil, isRevert: true)
    return .message(
      "Revert \(task.label)?", [text], next: ("Revert", [.suggest("Reverting \(task.label)…"), .request(revert.start)]))
  }

  /// Tells of the merges that went wrong after the board that asked for them had closed.
  static var unreadReports: Request {
    Request(kind: .read("merge reports"), timing: .refresh, lane: .merge) { workspace in
      let sentences = try workspace.mergeJobs.takeUnreadReports().filter { $0.ending != .done }.map(\.sentences)
      return sentences.isEmpty
        ? [] : [.inform(title: "While the board was closed", Array(sentences.joined(separator: [""])))]
    }
  }

  private func awaiting(_ jobName: String, wasOnTerminal: Bool) -> Request {
    var request = Request(kind: .read(jobName), timing: .refresh, lane: .merge, reloadsData: true) { workspace in
      do {
        guard
          let report = try workspace.mergeJobs.awaitReport(
            of: jobName, by: workspace.actor(), reporter: MergeReport.init)
        else {
          return [end, .fail(.system("\(name) was stopped. Start it again to finish it"))]
        }
        guard report.ending == .needsTerminal, !wasOnTerminal else { return [end] + directives(to: report) }
        let (again, command) = try workspace.mergeJobs.prepareForTerminal(job)
        return [.effect(.launch(.program(command, named: name))), .request(awaiting(again, wasOnTerminal: true))]
      } catch {
        return [end, .fail(TransitError(error))]
      }
    }
    request.outlivesView = true
    return request
  }

  private func directives(to report: MergeReport) -> [Directive] {
    let text = report.sentences.joined(separator: ". ")
    let failure: Directive =
      text.contains("\n") ? .inform(title: "That did not work", report.sentences) : .fail(.system(text))
    switch report.ending {
    case .done: return (job.isRevert ? [] : [moveOn]) + [.say(text)]
    case .doneWithAdvice: return [moveOn, .inform(title: task.fullLabel, report.sentences)]
    case .codeChanged: return DiffScreen.showChange(to: task, since: job.code)
    case .sentBack: return [moveOn, failure]
    case .refused, .needsTerminal: return [failure]
    case .protectedBase:
      var again = self
      again.wantsPullRequest = true
      let next: (String, [Directive]) = ("Open a pull request", [.request(again.start)])
      return [.open(Page.message("\(task.label) was refused", report.sentences, next: next))]
    case .commitRefused:
      let form = FormView(MergeMessageForm(self, message: report.message ?? ""))
      return [
        .open(Page.message("\(task.label) was refused", report.sentences, next: ("Edit the message", [.open(form)])))
      ]
    }
  }

  /// Takes the views that still show the task on to whatever needs the user next.
  private var moveOn: Directive {
    .broadcast(
      Message { [id = task.id] view, context in
        (view as? any TaskSelecting)?.task?.id == id ? view.react(to: .news(.responded(id)), in: context) : []
      })
  }
}

/// The form for another commit message, after a hook has refused one.
private struct MergeMessageForm: FormContent {
  private let merge: BoardMerge
  private var message: TextControl

  init(_ merge: BoardMerge, message: String) {
    self.merge = merge
    self.message = .note(message)
  }

  var title: String { "Commit message for \(merge.task.label)" }
  var submitTitle: String { merge.job.isRevert ? "Revert" : "Merge" }
  var rows: [FormRow<Self>] { [FormRow("Message", \.message)] }

  func submit(in context: Context) -> Request? {
    var again = merge
    again.job.message = message.value
    return again.start
  }
}
