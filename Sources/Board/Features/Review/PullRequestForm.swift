import TransitApplication
import TransitDomain

/// Shows what a new pull request will say, before anything is published.
struct PullRequestForm: FormContent {
  private let merge: BoardMerge
  private var heading: TextControl
  private var body: TextControl

  init(_ merge: BoardMerge, text: PullRequestText) {
    self.merge = merge
    heading = TextControl(text.title)
    body = .note(text.body)
  }

  var title: String { "Pull request for \(merge.task.label)" }
  var submitTitle: String { "Open" }
  var rows: [FormRow<Self>] { [FormRow("Title", \.heading), FormRow("Body", \.body)] }

  func submit(in context: Context) -> Request? {
    var confirmed = merge
    confirmed.job.pullRequestText = PullRequestText(
      title: heading.value.trimmed.unlessBlank ?? merge.task.name, body: body.value)
    return confirmed.start
  }
}
