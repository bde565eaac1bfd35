extension ImportProblem {
  var message: String {
    switch self {
    case .unreadable(let reason): return reason.asSentence
    case .fileTooLarge: return "The file is over the limit of 512 MiB. Split it, and import each part."
    case .folderTooLarge: return "The folder is over the limit of 100,000 files or 512 MiB."
    case .emptyFile: return "The file is empty."
    case .notText: return "This is a spreadsheet or an archive, not text. Save or unpack it as CSV first."
    case .unknownEncoding(let name):
      return
        "\(name.quoted) is not an encoding that iconv knows. Give a name such as Windows-1251, or see `iconv --list`."
    case .noTasksInFolder(let path):
      return "\(path.quoted) holds no Backlog.md, Task Master or beads tasks. Name the file to import."
    case .folderInAnotherFormat: return "This is a Backlog.md folder. To import another format, name a file."
    case .markdownTooDeep: return "The Markdown is nested over the limit of 40 levels. Nothing was imported."
    case .noListInMarkdown: return "The file holds no list of tasks. Nothing was imported."
    case .orgMode:
      return "This is an org-mode file, which Transit cannot read. Export it as CSV or a Markdown checklist first."
    case .cannotUndoExport:
      return
        "Transit cannot tell which tasks of its own export were here before. Delete the others with `transit delete`."
    case .newerExport(let version): return "The export is in version \(version), from a newer Transit. Upgrade Transit."
    case .noSuchColumn(let title, let known):
      return "There is no column \(title.quoted).\(title.suggestion(from: known)) Nothing was imported."
    case .conflictingDateOrders(let dayFirst, let monthFirst):
      return
        "\(dayFirst.label) has the day first, and \(monthFirst.label) the month. Make them agree. Nothing was imported."
    case .unknownStatuses(let words): return "Unknown status \(words.map(\.label).joined(separator: ", "))."
    case .invalidRecord(let problem, let place):
      let lead = place.file == nil ? place.label.prefix(1).uppercased() + place.label.dropFirst() : place.label
      let sentence = "\(lead): \(problem.reason)\(problem.reason.hasSuffix(".") ? "" : ".")"
      // A remedy follows the message, and then it is the remedy that ends by saying this.
      return problem.remedy == nil ? sentence + " Nothing was imported." : sentence
    case .inFile(let file, let cause): return "\(file): \(cause.message)"
    }
  }
}

extension RecordProblem {
  /// The words that follow the place in a message.
  fileprivate var reason: String {
    switch self {
    case .invalidUTF8: return "it is not valid UTF-8, while the rest of the file is"
    case .notInEncoding(let name): return "it is not valid \(name)"
    case .unclosedQuote: return "a quote is opened and never closed"
    case .textAfterQuote: return "text follows a closing quote; a quote inside a cell must be doubled"
    case .tooManyCells(let count, let inHeader):
      return "it has \(count) cells, and the header has \(inHeader); quote a cell that holds the separator"
    case .noNameColumn(let titles, _):
      let list = titles.prefix(30).map(\.quoted).joined(separator: ", ") + (titles.count > 30 ? " and more" : "")
      return "no column is called name, title or summary. The columns are: \(list)"
    case .invalidJSON(let reason): return "the JSON is broken: \(reason)"
    case .notAnObject: return "a record must be a JSON object"
    case .repeatedKey(let key): return "the key \(key.quoted) appears twice"
    case .noFrontMatter: return "it has no front matter between two lines of ---"
    case .malformed(let reason): return reason
    case .invalidTodoistIndent(let indent): return "its INDENT \(indent.quoted) is not a number"
    case .unknownTodoistType(let type): return "its TYPE is \(type.quoted), and not task, section or note"
    case .ambiguousDate(let text): return "in \(text.quoted), day and month are ambiguous"
    case .notADate(let text, let order):
      let inOrder = order.map { " in the order \($0)" } ?? ""
      return "\(text.quoted) is not a date\(inOrder). Write it as 2026-02-08 or 2026-02-08 10:30."
    case .repeatedID(let earlierLine): return "It has the same id as another task on line \(earlierLine)."
    case .noProject: return "The record does not say which project it belongs to."
    case .refused(let cause): return cause.message
    }
  }
}

extension ImportProblem.Place {
  /// `line 3`, or `tasks/a.md, line 3`.
  fileprivate var label: String { (file.map { $0 + ", " } ?? "") + "line \(line)" + (record.map { ", " + $0 } ?? "") }
}

extension ImportProblem.Occurrence {
  /// `"In QA" (line 3)`.
  fileprivate var label: String { "\(text.quoted) (\(place.label))" }
}
