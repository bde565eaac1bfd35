import JSONKit

extension JSON {
  /// Whether this has all that `earlier` has. A later version may add keys, and must keep those that were there.
  package func holds(_ earlier: JSON) -> Bool {
    if let members = earlier.object?.members { return members.allSatisfy { object?[$0.key]?.holds($0.value) == true } }
    guard let items = earlier.array else { return self == earlier }
    return array?.elementsEqual(items) { $0.holds($1) } ?? false
  }
}
