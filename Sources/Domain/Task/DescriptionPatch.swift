/// What an agent's report does to a description: it appends text, and ticks checklist items.
///
/// An item is named by its words and not its position, so the patch still applies after the user's edit.
package struct DescriptionPatch: Equatable, Sendable {
  fileprivate struct Item: Equatable {
    let text: String
    /// How many items with the same words come before it.
    let occurrence: Int
  }

  private let addition: String?
  private let ticks: [Item]
  /// The digest of the description as the agent had it afterwards.
  private(set) var result: String = ""

  /// Returns nil if there is nothing to append or tick.
  /// - Parameter positions: The items to tick, counted from 1 in the text as it is after appending.
  package init?(appending addition: String?, ticking positions: [Int], to description: String?) throws(TransitError) {
    self.addition = addition?.unlessBlank
    guard self.addition != nil || !positions.isEmpty else { return nil }
    let whole = Self.join(description, self.addition)
    let checklist = Checklist(in: positions.isEmpty ? "" : whole)
    let items = checklist.items
    ticks = try positions.map(checklist.index(ofItem:)).map { index in
      Item(text: items[index], occurrence: items[..<index].count { $0 == items[index] })
    }
    result = DescriptionMerger.digest(of: try Limits.description(applied(to: description)))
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

extension DescriptionPatch: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    addition = try stored("append", \.addition)
    ticks = try stored("tick", \.ticks)
    result = try stored("gives", \.result)
  }
}

extension DescriptionPatch.Item: StoredObject {
  init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    text = try stored("text", \.text)
    occurrence = max(0, try stored("occurrence", \.occurrence))
  }
}
