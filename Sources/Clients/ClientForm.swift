import JSONKit

/// Something that a client asks its user in its own terminal, and that the inbox can ask too.
package enum ClientForm: Sendable {
  package struct Question: Sendable {
    package let text: String
    package let choices: [String]
    package let takesSeveral: Bool
  }

  case questions([Question])
  case plan(String)
}

extension ClientForm {
  /// Reads the input of Claude Code's own tools. Returns nil for any other tool.
  init?(ofClaudeTool tool: JSON, input: JSON) {
    if tool == "ExitPlanMode", let plan = input["plan"].string {
      self = .plan(plan)
      return
    }
    let given = input["questions"].array ?? []
    let questions = given.compactMap { entry in
      entry["question"].string.map {
        Question(
          text: $0, choices: entry["options"].array?.compactMap { $0["label"].string } ?? [],
          takesSeveral: entry["multiSelect"] == true)
      }
    }
    guard tool == "AskUserQuestion", !questions.isEmpty, questions.count == given.count else { return nil }
    self = .questions(questions)
  }

  /// Returns the tool's input with the user's answers, by question.
  package static func input(_ input: JSON, answering answers: [(String, String)]) -> JSON {
    var object = input.object ?? [:]
    object["answers"] = .object(JSONObject(answers.map { ($0.0, .string($0.1)) }))
    return .object(object)
  }

  /// Returns the answer that the user has given in the terminal, from the event of the finished tool.
  package static func answer(to question: String, in event: JSON) -> String? {
    let answers = event["tool_response"]["answers"].object ?? event["tool_input"]["answers"].object
    return answers?.members.first { question.hasPrefix($0.key) }?.value.string
  }
}
