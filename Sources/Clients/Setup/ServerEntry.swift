import JSONKit
import TransitDomain

/// Transit's entry in a client's list of MCP servers.
package protocol ServerEntry: Setting {
  var value: JSONObject { get }

  /// Returns the entry named `transit` that a file has now, whoever wrote it.
  func existing(in text: String) throws -> JSON?
}

extension ServerEntry {
  /// Whether setup wrote an entry. That of an earlier release has fewer keys, and the user's own has others.
  func isOwn(_ entry: JSON) -> Bool { ServerCommand(entry: entry) != nil && entry.isPart(of: .object(value)) }

  /// Whether an earlier release wrote an entry, which therefore lacks some keys.
  func isOutdated(_ entry: JSON) -> Bool { isOwn(entry) && !JSON.object(value).isPart(of: entry) }

  func requireOwn(_ entry: JSON) throws {
    guard isOwn(entry) else { throw FormatError("you wrote or changed its entry for Transit") }
  }
}

extension JSON {
  /// Whether another value has all that this one has. The order of keys does not matter.
  func isPart(of whole: JSON) -> Bool {
    guard let object else { return self == whole }
    return object.members.allSatisfy { member in whole.object?[member.key].map(member.value.isPart) ?? false }
  }
}
