import JSONKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitInterchange

/// Every text in a record ends up in its task, or the account names where it stood.
struct ImportLossTests {
  private static let keys: [String] = [
    "name", "summary", "description", "notes", "content", "body", "text", "labels", "tags", "milestone", "priority",
    "type", "author",
    "assignees", "comments", "subtasks", "checklist", "metadata", "links", "id", "url", "due", "details", "other",
    "design", "fields", "dependencies", "value",
  ]
  /// What makes a record one tool's.
  private static let signs: [JSONObject] = [
    [:], ["issue_type": "task"], ["stateReason": ""], ["uuid": "u", "entry": "20250101T000000Z"], ["testStrategy": ""],
  ]

  private struct Generator {
    var dice: Dice
    /// Each text, and the keys that lead to it.
    var texts: [(text: String, path: [String])] = []

    mutating func text(at path: [String]) -> String {
      texts.append(("w\(texts.count)w", path))
      return "w\(texts.count - 1)w"
    }

    mutating func value(at path: [String]) -> JSON {
      guard path.count < 4, dice.chance(50) else { return .string(text(at: path)) }
      guard dice.chance(50) else { return .object(object(at: path)) }
      return .array(
        (0...dice.below(2)).map { _ in dice.chance(70) ? .object(object(at: path)) : .string(text(at: path)) })
    }

    mutating func object(at path: [String]) -> JSONObject {
      JSONObject(keys.shuffled(using: &dice).prefix(1 + dice.below(5)).map { ($0, value(at: path + [$0])) })
    }
  }

  private func expectNothingLost(_ file: String, of texts: [(text: String, path: [String])]) throws {
    var importer = Importer(zone: .utc, now: noon, user: me.author)
    importer.project = .name("Inbox")
    let plan = try importer.plan(.file(Array(file.utf8)))
    let task = try #require(plan.batch.tasks.first, "\(file)")
    let steps = task.steps.flatMap { [$0.comment ?? "", $0.author.name] }
    let kept = ([task.draft.name, task.draft.description ?? "", task.author.name] + task.draft.metadata.values + steps)
      .joined()
    let lost = texts.filter { text, path in
      !kept.contains(text) && !path.indices.contains { plan.log.leftOut[path[...$0].joined(separator: ".")] != nil }
    }
    #expect(lost.isEmpty, "\(file)")
  }

  @Test(arguments: signs.indices) func nothingInAJSONRecordIsDroppedInSilence(kind: Int) throws {
    for seed in 0..<150 {
      var generator = Generator(dice: Dice(seed: seed))
      var record = generator.object(at: []) + ["title": "Task"] + Self.signs[kind]
      if kind == 3 { record["description"] = "Task" }
      if kind == 3 { generator.texts.removeAll { $0.path.first == "description" } }
      if kind == 4, record["id"] == nil { record["id"] = 1 }
      try expectNothingLost(JSON.object(["tasks": [.object(record)]]).text, of: generator.texts)
    }
  }

  @Test func nothingInARowIsDroppedInSilence() throws {
    for seed in 0..<300 {
      var generator = Generator(dice: Dice(seed: seed))
      let titles = (0...generator.dice.below(8)).map { _ in generator.dice.pick(Self.keys + ["", "Issue key"]) }
      let cells = titles.map { title in
        let value = generator.value(at: [title])
        return value.string ?? value.text
      }
      try expectNothingLost(CSV.row(["title"] + titles) + CSV.row(["Task"] + cells), of: generator.texts)
    }
  }
}
