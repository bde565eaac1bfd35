import JSONKit

/// What a change's author was doing and looking at, beyond the values that the change sets.
///
/// The values alone cannot tell a tick from a rewritten description, or an undo from an edit. When changes from two
/// machines cross, this is what lets both be kept. Earlier releases pass it on without reading it.
package struct ChangeContext: Equatable, Sendable {
  /// A digest of the description that the change replaces.
  package var baseDescription: String?
  /// How the new description was made from the old one, if it was by ticking and appending.
  package var patch: DescriptionPatch?
  package var addedLabels: [String] = []
  package var removedLabels: [String] = []
  /// The changes that this one undoes.
  package var undoes: [UUID] = []
  /// Whether the change only repeats merged values for earlier releases, which merge by the last write.
  package var isRestatement: Bool = false

  package init() {}
}

extension ChangeContext {
  /// A part that cannot be read counts as absent.
  init(json: JSON) {
    guard !json.isNull else { return }
    baseDescription = json["base"].string
    patch = DescriptionPatch(json: json["patch"])
    addedLabels = json["addLabels"].strings
    removedLabels = json["removeLabels"].strings
    undoes = json["undoes"].uuids
    isRestatement = json["restates"] == true
  }

  var json: JSON {
    .sparse([
      "base": JSON(baseDescription), "patch": patch?.json ?? .null, "addLabels": JSON(addedLabels),
      "removeLabels": JSON(removedLabels), "undoes": JSON(undoes), "restates": .bool(isRestatement),
    ])
  }
}
