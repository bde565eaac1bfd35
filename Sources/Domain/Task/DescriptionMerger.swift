/// Merges the writes to one task's description, in merge order.
///
/// Each write names the text that it replaced, which tells what its author had not seen. Agents' ticks and appended
/// text are kept whichever write comes first. Of two whole edits that cross, the later one wins.
package struct DescriptionMerger {
  struct Result {
    let text: String?
    /// The whole edit that this write replaced without its author having seen it.
    let overwritten: Change?
  }

  /// Which of the writes a version of the text does not contain: those from `position` on, and those in `missing`.
  private struct Version {
    let position: Int
    var missing: [Int] = []
  }

  private var writes: [(change: Change, field: TaskField)] = []
  private var versions: [String: Version] = [digest(of: nil): Version(position: 0)]

  /// A short value that stands for a text in `ChangeContext.baseDescription`. It must never change between versions.
  package static func digest(of text: String?) -> String { String(UUID(naming: text ?? "").text.suffix(12)) }

  /// Notes a patch. It always applies to the merged text, so there is nothing to merge.
  /// - Parameter current: The merged text before the change.
  mutating func add(_ patch: DescriptionPatch, in change: Change, over current: String?) {
    let unseen = unseenWrites(by: change)
    writes.append((change, .patch(patch)))
    versions[patch.result] = Version(position: writes.count, missing: unseen)
    // Taking the digest after each of many appends would cost the square of their number.
    if !unseen.isEmpty { versions[Self.digest(of: patch.applied(to: current))] = Version(position: writes.count) }
  }

  /// Merges a whole edit with the patches that its author had not seen.
  mutating func merge(_ change: Change, setting written: String?) -> Result {
    var text = written
    var missing: [Int] = []
    var overwritten: Change?
    for index in unseenWrites(by: change) {
      if case .patch(let patch) = writes[index].field {
        text = patch.applied(to: text)
        missing.append(index)
      } else if writes[index].field != .description(written) {
        overwritten = writes[index].change
      }
    }
    writes.append((change, .description(written)))
    if text != written { versions[Self.digest(of: written)] = Version(position: writes.count, missing: missing) }
    versions[Self.digest(of: text)] = Version(position: writes.count)
    return Result(text: text, overwritten: overwritten)
  }

  /// The positions of the earlier writes that the change's author had not seen.
  private func unseenWrites(by change: Change) -> [Int] {
    // A write that does not say which text it replaced simply wins.
    guard let base = change.context.baseDescription else { return [] }
    // The base is unknown if it came from merging only some of the writes. Then at least the latest was not seen.
    guard let version = versions[base] else { return writes.indices.suffix(1).map { $0 } }
    return version.missing + (version.position..<writes.count)
  }
}
