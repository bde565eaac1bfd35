import JSONKit
import TestSupport
import Testing
import TransitDomain

/// What becomes of changes that a later version wrote.
struct ChangeFormatTests {
  private static let strange: [JSONObject] = [
    ["comment": ["rich": "text"]], ["agent": "codex"], ["project": JSON(UUID())], ["releases": "all"], ["set": [1]],
    ["set": ["status": ["paused", "2026-01-01T00:00:00.000Z", .null], "type": "epic", "number": "T-1"]],
    ["set": ["name": ["en": "Launch"], "meta:size": 3, "estimate": .number("1.50")]],
    ["at": "yesterday", "by": ["name": "me"]], ["at": "2026-01-01T00:00:00Z"],
  ]

  private let box: Sandbox
  private let task: TaskRecord

  init() throws {
    box = try Sandbox()
    task = try box.seed("Launch", .spec)
  }

  /// A later change to the task, with its keys in an order of its own.
  private func change(with members: JSONObject) -> JSON {
    var object: JSONObject = [
      "task": .string(task.id.text.uppercased()), "by": "me", "at": .string(noon.preciseText),
      "clock": .int(Change.clockRange.upperBound / 4), "id": JSON(UUID()),
    ]
    for (key, value) in members.members { object[key] = value }
    return .object(object)
  }

  @Test(arguments: strange) func aChangeIsKeptAsItCameAndWhatCannotBeReadIsUnknown(members: JSONObject) throws {
    let json = change(with: members)
    try box.store.write { $0.stage(try Change(json: json), isPulled: true) }
    #expect(try box.task(1).changes.last?.json == json)
    #expect(try box.task(1).summary == task.summary)
  }

  @Test func theReadableFieldsBesideAnUnknownValueApply() throws {
    let json = change(with: ["set": ["type": "epic", "name": "Land"]])
    let merged = try TaskRecord(id: task.id, changes: task.changes + [Change(json: json)])
    #expect(merged?.summary.name == "Land")
    #expect(merged?.summary.type == .feature)
  }

  @Test func aChangeThatAPersonMayHaveEditedIsChecked() {
    #expect(throws: FormatError("\"type\" is missing or has a wrong value")) {
      try Change(checking: change(with: ["set": ["type": "epic"]]))
    }
  }
}
