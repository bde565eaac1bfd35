import TerminalKit
import TransitDomain

extension Palette {
  /// Lays out an agent's request for permission as plain text. There are no lines if the task has no such request.
  package func request(of task: TaskSummary, width: Int) -> [Line] {
    guard let claim = task.work.claim, claim.needsPermission else { return [] }
    let name = claim.agent.shortName
    let inner = width - 2
    guard let request = claim.request else {
      let words = "\(claim.agent.fullName) is waiting for permission. You can see and answer it only on that machine."
      return paragraph(words, width: inner).map { Line("┃ ", warning) + $0 }
    }
    var lines = paragraph("\(name) wants to use \(request.tool)", text.bold, width: inner)
    lines += paragraph(request.text, width: inner)
    if !request.isWhole {
      lines += paragraph("The rest is too long to show. Read it in the agent's terminal.", warning, width: inner)
    } else if !request.takesAnswer {
      lines += paragraph("You can answer this only in the agent's terminal.", secondary, width: inner)
    }
    return lines.map { Line("┃ ", warning) + $0 }
  }
}
