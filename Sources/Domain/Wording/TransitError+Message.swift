extension TransitError: CustomStringConvertible {
  package var description: String { message }

  /// The message, followed by the way out as a front end words it.
  package func hint(advising advice: (Remedy) -> String) -> String {
    guard let remedy else { return message }
    return message + " " + advice(remedy)
  }

  /// What happened, in words that suit every front end.
  package var message: String {
    switch self {
    case .syncFailed(let problem): return problem.message
    case .unknownWord(let word, let noun, let choices, _):
      let expected = choices.joined(separator: ", ")
      return "\(word.quoted) is not a \(noun). Expected one of: \(expected).\(word.suggestion(from: choices))"
    case .notATime(let text, _):
      let expected =
        "a date such as 2026-02-08, today, yesterday, tomorrow, a weekday, 14:30, or a span such as 2h, 7d or 3w"
      return "\(text.quoted) is not a date or a time. Expected \(expected).\(Self.timeSuggestion(for: text))"
    case .inQuery(let term, let cause): return "In the query term \(term.quoted): \(cause.message)"
    case .badInput(let problem): return problem.message
    case .badArgument(let problem): return problem.message
    case .missingCode(let problem): return problem.message
    case .cannotLink(let problem): return problem.message
    case .badConfiguration(let line?, let reason): return "config.yml, line \(line): \(reason.asSentence)"
    case .badConfiguration(nil, let reason): return "config.yml \(reason)."
    case .cannotMerge(let problem): return problem.message
    case .cannotReach(let problem): return problem.message
    case .cannotStart(let problem): return problem.message
    case .notifyFailed(let status, let output):
      return
        "The notify command in config.yml ended with status \(status)\(output.isBlank ? "." : ": " + output.asSentence)"
        + " Transit tries again with the next item."
    case .programFailed(let name, let status): return "\(name.quoted) ended with status \(status)."
    case .conflict(let conflict, let task, _) where conflict.refusesUndo: return conflict.message(about: task)
    case .conflict(let conflict, let task, let step):
      let last = step.map { " Its latest change, by \($0.author.name), was \($0.headline.quoted)." } ?? ""
      return conflict.message(about: task) + last + " Nothing was changed."
    case .importFailed(let problem): return problem.message
    case .noSuchTask(let name, let highest):
      let range = highest == 0 ? "No task has a number yet." : "The highest number is T-\(highest)."
      return "There is no task \(name.quoted). \(range)"
    case .taskDeleted(let task): return "\(task) has been deleted. `transit restore \(task)` brings it back."
    case .projectHasTasks(let name, let count):
      return "\(name) still has \(count.counting("task")). Delete or move them first, or archive the project."
    case .noTaskWithHandle(let handle):
      return "The claim handle \(handle.quoted) is unknown or out of date. Claim without it to get a new one."
    case .noProjectWithID(let id): return "No project has the id \(id.text.quoted)."
    case .noProjectNamed(let name, let known):
      let list =
        known.isEmpty
        ? "Create your first one with `transit project add`." : "Projects: \(known.prefix(20).joined(separator: ", "))."
      return "No project is called \(name.quoted). \(list)\(name.suggestion(from: known))"
    case .noProjectYet: return "There is no project yet."
    case .projectNotNamed: return "Which project?"
    case .projectNameShared(let name, let ids):
      let list = ids.map(\.text).sorted().joined(separator: ", ")
      return "\(ids.count) projects are called \(name.quoted). Use an id: \(list)."
    case .projectArchived(let name): return "The project \(name.quoted) is archived."
    case .editClash(let theirs, let current):
      let fields = theirs.map(\.noun).joined(separator: ", ")
      return "Someone else has changed the \(fields) of \(current.label) meanwhile. Nothing was changed."
    case .waitTimedOut(let task, let status, let wanted):
      return "\(task) is still \(status.rawValue.quoted), not \(wanted.map(\.rawValue).joined(separator: " or "))."
    case .store(let fault): return fault.message
    case .noRemote: return "No remote is set."
    case .syncIsOff: return "Sync is off."
    case .system(let reason): return reason.asSentence
    }
  }

  /// The message without its list of choices, for one line on the board.
  package var shortMessage: String {
    switch self {
    case .inQuery(_, let cause): cause.shortMessage
    case .unknownWord(let word, let noun, let choices, _):
      "\(word.quoted) is not a \(noun).\(word.suggestion(from: choices))"
    case .notATime(let text, _): "\(text.quoted) is not a date, or a span such as 7d.\(Self.timeSuggestion(for: text))"
    case .noProjectNamed(let name, let known): "No project is called \(name.quoted).\(name.suggestion(from: known))"
    default: message
    }
  }

  /// A word for a day, or for `90` and `90days` the span `90d`.
  private static func timeSuggestion(for text: String) -> String {
    let digits = text.prefix(while: \.isNumber)
    let unit = text.dropFirst(digits.count).trimmed.lowercased()
    guard (1...4).contains(digits.count), unit.allSatisfy(\.isLetter) else { return text.suggestion(from: When.words) }
    let letter = ["days", "weeks", "hours", "minutes"].first { $0.hasPrefix(unit) }?.prefix(1)
    return letter.map { " Did you mean \"\(digits)\($0)\"?" } ?? ""
  }
}
