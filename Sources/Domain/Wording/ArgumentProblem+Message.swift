extension ArgumentProblem {
  var message: String {
    switch self {
    case .argumentNotUTF8: "An argument is not valid UTF-8."
    case .standardInputNotUTF8: "Standard input is not valid UTF-8."
    case .notJSON(let reason): "The input is not JSON: \(reason)."
    case .noSuchIntent(let name, let known):
      "There is no intent \(name.quoted). Expected one of: \(known.joined(separator: ", "))."
        + name.suggestion(from: known)
    case .notAnObject(let key, let given): "\(key?.quoted ?? "The input") is \(given). Expected a JSON object."
    case .unknownKey(let key, let known):
      "Unknown key \(key.quoted). Expected: \(known.joined(separator: ", ")).\(key.suggestion(from: known))"
    case .repeatedKey(let key): "The key \(key.quoted) is given twice."
    case .missingKey(let key, let expected): "\(key.quoted) is missing. Expected \(expected)."
    case .wrongValue(let key, let given, let expected, let meant):
      "\(key.quoted) is \(given). Expected \(expected)." + (meant.map { " Did you mean \($0)?" } ?? "")
    case .repeatedPairKey(let key, let owner): "The \(owner) key \(key.quoted) is given twice."
    case .wrongPairValue(let key, let owner, let given):
      "The \(owner) value of \(key.quoted) is \(given). Expected a string."
    case .notACursor(let text): "\(text.quoted) is not a cursor. Pass the cursor from the last answer, or leave it out."
    case .missingTask: #"The task is missing. Expected "displayId" or "taskId", by itself or inside "task"."#
    case .nestedTaskWithoutID: #""task" names no task. Expected "displayId" or "taskId" inside it."#
    case .nestedTaskDisagrees(let key): "\(key.quoted) has one value in \"task\" and another beside it."
    case .taskIDsDisagree(let number, let id):
      "\"displayId\" \(number) and \"taskId\" \(id.text.quoted) name different tasks. Give one of them."
    case .missingProject: #"The project is missing. Expected "project" or "projectId"."#
    case .nothingToChange(let keys): "There is nothing to change. Expected one of: \(keys.joined(separator: ", "))."
    }
  }
}
