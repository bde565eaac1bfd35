import JSONKit

/// What an agent's report does to a description: it appends text, and ticks checklist items.
///
/// An item is named by its words and not its position, so the patch still applies after the user's edit.
package struct DescriptionPatch: Equatable, Sendable {
  private struct Item: Equatable {
    let text: String
    /// How many items with the same words come before it.
    let occurrence: Int
  }

  private let addition: String?
  private let ticks: [Item]

  /// Returns nil if there is nothing to append or tick.
  /// - Parameter positions: The items to tick, counted from 1 in the text as it is after appending.
  package init?(appending addition: String?, ticking positions: [Int], to description: String?) throws(TransitError) {
    self.addition = addition?.unlessBlank
    guard self.addition != nil || !positions.isEmpty else { return nil }
    let whole = Self.join(description, self.addition)
    if self.addition != nil, whole.utf8.count > Limits.appendedDescriptionBytes {
      throw .badInput(.descriptionTooLongToAppend)
    }
    let checklist = Checklist(in: positions.isEmpty ? "" : whole)
    let items = checklist.items
    ticks = try positions.map(checklist.index(ofItem:)).map { index in
      Item(text: items[index], occurrence: items[..<index].count { $0 == items[index] })
    }
  }

  /// The words of the items that it ticks.
  package var tickedItems: [String] { ticks.map(\.text) }

  /// The description with the patch applied. An item that is no longer there is passed over.
  package func applied(to description: String?) -> String? {
    let whole = Self.join(description, addition)
    guard !ticks.isEmpty else { return whole }
    let checklist = Checklist(in: whole)
    let items = checklist.items
    let indices = ticks.compactMap { tick in
      items.indices.filter { items[$0] == tick.text }.dropFirst(tick.occurrence).first
    }
    return indices.isEmpty ? whole.unlessBlank : checklist.marking(indices, asTicked: true)
  }

  private static func join(_ description: String?, _ addition: String?) -> String {
    [description, addition].compactMap { $0 }.joined(separator: "\n\n")
  }
}

extension DescriptionPatch {
  init?(json: JSON) {
    addition = json["append"].string
    ticks = (json["tick"].array ?? []).compactMap { item in
      item["text"].string.map { Item(text: $0, occurrence: max(0, item["occurrence"].int ?? 0)) }
    }
    guard addition != nil || !ticks.isEmpty else { return nil }
  }

  var json: JSON {
    let items: [JSON] = ticks.map { ["text": .string($0.text), "occurrence": .int($0.occurrence)] }
    return .sparse(["append": JSON(addition), "tick": .array(items)])
  }
}
