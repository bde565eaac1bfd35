import JSONKit
import TransitDomain

/// A task's history as scripts see it.
enum HistoryJSON {
  private struct Step {
    let event: String
    var field: String?
    var from: JSON = .null
    var to: JSON = .null
  }

  private static let anyValue: JSON = ["string", "integer", "null"]

  static let entry: Shape<HistoryEntry> = Shape([
    .text("event") { step($0.event).event },
    .optionalText("field") { step($0.event).field },
    .init("from", type: anyValue) { step($0.event).from },
    .init("to", type: anyValue) { step($0.event).to },
    .text("authorName") { $0.author.name },
    .flag("isAgent") { $0.author.isAgent },
    .text("date") { $0.date.text },
  ])

  private static func step(_ event: HistoryEntry.Event) -> Step {
    switch event {
    case .created(let status): Step(event: "created", to: .string(status.rawValue))
    case .moved(let from, let to):
      Step(event: "status", field: "status", from: .string(from.rawValue), to: .string(to.rawValue))
    case .numbered(let from, let to): Step(event: "number", field: "displayId", from: JSON(from), to: .int(to))
    // Descriptions can be a megabyte each, and would swamp the history.
    case .edited(_, .description), .edited(_, .patch): Step(event: "edit", field: "description")
    case .edited(_, .spec): Step(event: "edit", field: "spec")
    case .edited(_, .after(let id, let isLinked)):
      Step(event: "edit", field: "after", from: isLinked ? .null : JSON(id), to: isLinked ? JSON(id) : .null)
    case .edited(let from, let to):
      Step(event: to.kind == .metadata ? "metadata" : "edit", field: to.title, from: from.value, to: to.value)
    }
  }
}
