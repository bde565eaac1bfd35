import TransitDomain

/// The controls for a task's metadata. There is always an empty pair at the end, for adding a key.
struct MetadataPairs: Sendable {
  fileprivate struct Pair {
    var key: TextControl
    var value: TextControl

    init(_ key: String = "", _ value: String = "") {
      self.key = TextControl(key, placeholder: "key")
      self.value = TextControl(value, placeholder: "value")
    }

    var isEmpty: Bool { key.value.isEmpty && value.value.isEmpty }
  }

  private let original: [String: String]
  private var pairs: [Pair]

  init(_ metadata: [String: String]) {
    original = metadata
    pairs = metadata.sorted { $0.key < $1.key }.map { Pair($0.key, $0.value) } + [Pair()]
  }

  mutating func keepAnEmptyPair() {
    if pairs.last?.isEmpty != true { pairs.append(Pair()) }
  }

  /// - Parameter path: Where these pairs are in their form.
  func rows<Content>(at path: WritableKeyPath<Content, MetadataPairs>) -> [FormRow<Content>] {
    pairs.indices.flatMap { index in
      func removePair(from content: inout Content) { content[keyPath: path].pairs.remove(at: index) }
      let remove = index < pairs.count - 1 ? removePair : nil
      let pair = path.appending(path: \.pairs[index])
      return [
        FormRow(
          index == 0 ? "Metadata" : "", pair.appending(path: \.key), field: .metadata, place: .key, remove: remove),
        FormRow("", pair.appending(path: \.value), field: .metadata, place: .value, remove: remove),
      ]
    }
  }

  /// Returns the keys that the user changed. A nil value means that the key was removed.
  func changes() throws(TransitError) -> [String: String?] {
    var typed: [String: String] = [:]
    for pair in pairs {
      let key = original[pair.key.value] == nil ? pair.key.value.trimmed : pair.key.value
      if key.isEmpty, pair.value.value.isEmpty { continue }
      guard typed.updateValue(pair.value.value, forKey: key) == nil else {
        throw .badInput(.repeatedMetadataKey(key))
      }
    }
    let changed = Set(typed.keys).union(original.keys).filter { typed[$0] != original[$0] }
    return Dictionary(uniqueKeysWithValues: changed.map { ($0, typed[$0]) })
  }
}
