import JSONKit
import TransitDomain

/// Requests that the user can pick in a client, such as by a slash command.
struct Prompt {
  private static let all: [Prompt] = [
    Prompt(
      name: "check-in", title: "Check in", summary: "See where your projects stand, and what needs you.",
      arguments: [project, (name: "since", summary: "A time, or a span such as 7d. Default: the last day")],
      text: """
        Where do my projects stand? Call check_in, and tell me in a few lines: first what needs me, then who is working \
        on what, what is overdue and what was finished. Change nothing until I say so; then pass my word on with respond.
        """),
    Prompt(
      name: "next-task", title: "Work on the next task",
      summary: "Claim the next queued task, and work on it until it is approved.",
      arguments: [project],
      text: """
        Work on my next task. Call claim_task with cwd set to your folder; if nothing is queued, say so and stop. Read the \
        description and the notes, and call report_progress at each step. If you are stuck, use ask_person. Hand over with \
        update_task_status and a comment that says what to look at, then wait_for_reply and act on it.
        """),
  ]
  private static let project: (name: String, summary: String) = ("project", "Only this project")

  let name: String
  let title: String
  let summary: String
  /// The prompt's arguments. All are optional, and have the same names as in the first tool that the prompt calls.
  let arguments: [(name: String, summary: String)]
  let text: String

  static var list: JSON {
    .array(
      all.map { prompt in
        let arguments: [JSON] = prompt.arguments.map {
          ["name": .string($0.name), "description": .string($0.summary), "required": false]
        }
        return [
          "name": .string(prompt.name), "title": .string(prompt.title), "description": .string(prompt.summary),
          "arguments": .array(arguments),
        ]
      })
  }

  static func get(_ parameters: JSON) throws(RPCError) -> JSONObject {
    guard let prompt = all.first(where: { $0.name == parameters["name"].string }) else {
      throw .invalidParameters("\"name\" must be one of: \(all.map(\.name).joined(separator: ", ")).")
    }
    let given = try prompt.read(parameters["arguments"])
    let text =
      prompt.text + (given.members.isEmpty ? "" : " Give the first call these arguments: \(JSON.object(given).text)")
    return [
      "description": .string(prompt.summary),
      "messages": [["role": "user", "content": ["type": "text", "text": .string(text)]]],
    ]
  }

  /// Validates the arguments and drops blank ones, which clients send for fields that the user left empty.
  private func read(_ given: JSON) throws(RPCError) -> JSONObject {
    let members = given.isNull ? [] : given.object?.members
    let names = arguments.map(\.name)
    guard let members, members.allSatisfy({ names.contains($0.key) && $0.value.string != nil }) else {
      throw .invalidParameters(
        "\"arguments\" must be an object of strings, with no keys but: \(names.joined(separator: ", ")).")
    }
    return JSONObject(members.filter { $0.value.string?.isBlank == false })
  }
}
