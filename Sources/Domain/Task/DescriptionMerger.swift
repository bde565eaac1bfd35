/// Merges the writes to one task's description, in merge order.
///
/// Each write names the text that it replaced, which tells what its author had not seen. Agents' ticks and appended
/// text are kept whichever write comes first. Of two whole edits that cross, the later one wins.
package struct DescriptionMerger {
  struct Result {
    let text: String?
    /// The whole edits that this write replaced without its author having seen them.
    var overwritten: [Change] = []
  }

  /// Which of the writes a version of the text does not contain: those from `position` on, and those in `missing`.
  private struct Version {
    let position: Int
    var missing: [Int] = []
  }

  private var writes: [(change: Change, text: String?)] = []
  private var versions: [String: Version] = [digest(of: nil): Version(position: 0)]

  /// A short value that stands for a text in `ChangeContext.baseDescription`. It must never change between versions.
  package static func digest(of text: String?) -> String { String(UUID(naming: text ?? "").text.suffix(12)) }

  /// - Parameters:
  ///   - written: The text that the change sets.
  ///   - current: The merged text before the change.
  mutating func merge(_ change: Change, setting written: String?, over current: String?) -> Result {
    let unseen = unseenWrites(by: change)
    let unseenPatches = unseen.filter { writes[$0].change.context.patch != nil }
    var result = Result(text: written)
    var missing = unseen
    if let patch = change.context.patch {
      if change.context.baseDescription != Self.digest(of: current) {
        result = Result(text: patch.applied(to: current))
      }
    } else {
      let patches = unseenPatches.compactMap { writes[$0].change.context.patch }
      let edits = unseen.map { writes[$0] }.filter { $0.change.context.patch == nil && $0.text != written }
      result = Result(text: patches.reduce(written) { $1.applied(to: $0) }, overwritten: edits.suffix(1).map(\.change))
      missing = unseenPatches
    }
    writes.append((change, written))
    if result.text != written { versions[Self.digest(of: written)] = Version(position: writes.count, missing: missing) }
    versions[Self.digest(of: result.text)] = Version(position: writes.count)
    return result
  }

  /// The positions of the earlier writes that the change's author had not seen.
  private func unseenWrites(by change: Change) -> [Int] {
    // Earlier releases do not record which text they replaced, so their writes simply win.
    guard let base = change.context.baseDescription else { return [] }
    // The base is unknown if it came from merging only some of the writes. Then at least the latest was not seen.
    guard let version = versions[base] else { return writes.indices.suffix(1).map { $0 } }
    return version.missing + (version.position..<writes.count)
  }
}
