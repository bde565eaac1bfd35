extension InputProblem {
  var message: String {
    switch self {
    case .blank(let noun, _): "The \(noun) cannot be blank."
    case .tooLong(let noun, let limit, _): "The \(noun) is over the limit of \(limit.text)."
    case .metadataValueTooLong(let key): "The metadata value of \(key.quoted) is over the limit of 64 KiB."
    case .tooManyMetadataPairs(let count): "\(count) metadata pairs are over the limit of \(Limits.metadataPairs)."
    case .repeatedMetadataKey(let key): "The key \(key.quoted) is given twice."
    case .notAColor(let text): "The color \(text.quoted) is not #RRGGBB, such as #5FAFFF."
    case .projectNameTaken(let name, let isArchived):
      "A project called \(name.quoted) already exists." + (isArchived ? " It is archived." : "")
    case .notATaskReference(let text):
      "\(text.quoted) is not a task ID. Use T-42, 42, a UUID or the start of a UUID."
    case .severalTasksFit(let text, let ids):
      "\(text.quoted) matches more than one task. Use one of: \(ids.map(\.text).joined(separator: ", "))."
    case .noSuchItem(let position, let count):
      "There is no item \(position): the checklist has \(count.counting("item"))."
    case .periodEndsBeforeItStarts(let first, let last):
      "The period ends on \(last.text), before it starts on \(first.text)."
    case .cycle(let tasks):
      "That would make a cycle, in which no task could start: \(tasks.joined(separator: " after ")). Nothing was changed."
    case .blankQuery: "The query is blank, so it would match every task."
    case .missingQueryValue: "A value is missing."
    case .notAQueryKey(let typed, let meant):
      "\(typed.quoted) is not a search key. Did you mean \(meant.quoted)? To search for the text, put it in quotes."
    case .nameNotInUse(let kind, let name, let known):
      "No task has the \(kind.rawValue) \(name.quoted).\(name.suggestion(from: known))"
    case .notAStartingStatus(let status):
      "A claim starts in planning, spec or in-progress, not in \(status.rawValue.quoted)."
    case .tooManyChoices(let count): "\(count) choices are over the limit of \(Limits.choices)."
    case .tooManySteps(let count): "\(count) steps are over the limit of \(Spec.stepLimit)."
    case .stepsWithoutSpec: "Steps need a spec. Hand over both together."
    case .stepsNotJSON(let reason): "The steps are not JSON: \(reason.asSentence)"
    case .noSuchFile(let path): "There is no file \(path.quoted)."
    case .stepsOfAStep: "This task is a step of another, and a step cannot have steps. Hand over the spec alone."
    case .specWithoutHandoff: "A spec and its steps go only with the status ready-for-implementation."
    case .fileNotUTF8(let path): "\(path) is not UTF-8 text. Save it as UTF-8, and try again."
    case .notConfirmed(let warning): "\(warning) Nothing was deleted. Add --yes to delete anyway."
    case .answerWithoutText: "The answer cannot be blank."
    case .sendBackWithoutNote: "To send work back, add a note that says what has to change."
    case .noSuchFolder(let path): "There is no folder \(path.quoted)."
    case .fileExists(let path): "\(path) already exists, so it was left as it is."
    case .exportLacksProject(let task): "The file does not hold the project of \(task.quoted). Nothing was imported."
    case .changeOutOfRange(let id): "The change \(id.text) has a number or a clock that is too large."
    }
  }
}

extension Limits.Bound {
  fileprivate var text: String {
    switch self {
    case .name: "1,000 characters"
    case .text: "1 MiB"
    case .spec: "256 KiB"
    case .request: "8 MiB"
    }
  }
}
