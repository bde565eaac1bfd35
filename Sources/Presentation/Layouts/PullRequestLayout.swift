import TerminalKit
import TransitDomain

extension Palette {
  /// Lays out how a task's pull request stands. Other people's words stay plain text.
  /// - Parameter showsFeedback: Whether the reader is known to be the user.
  func pullRequest(of task: TaskSummary, showsFeedback: Bool, at now: Timestamp, width: Int) -> [Line] {
    guard let sentence = task.pullRequestSentence else { return [] }
    let inner = width - 2
    let needsUser = task.needs(at: now).contains(.pullRequest)
    var lines = paragraph(sentence, needsUser ? text.bold : text, width: inner)
    if task.isWatchedOnGitHub, task.work.news?.isOld(at: now) ?? true {
      let age =
        task.work.news?.date.map { "GitHub last answered \($0.age(at: now))." } ?? "This machine has no news of it."
      lines += paragraph(
        [age, task.work.news?.problem].compactMap { $0 }.joined(separator: " "), warning, width: inner)
    }
    for comment in showsFeedback ? task.unseenFeedback : [] {
      lines += [Line()] + (byline(of: comment) + Line(comment.place.map { "  " + $0 } ?? "", code)).wrapped(to: inner)
      lines += comment.code.map { [Line("  " + $0.trimmed, secondary).truncated(to: inner)] } ?? []
      lines += comment.text.isEmpty ? [] : paragraph(comment.text, width: inner)
    }
    return lines.map { Line("┃ ", needsUser ? warning : faint) + $0 }
  }

  package func byline(of comment: Feedback) -> Line {
    Line(comment.author, text.bold) + Line(comment.asksForChanges ? " asks for changes" : "", warning)
  }
}
