/// What a change's author was doing and looking at, beyond the values that the change sets.
///
/// The values alone cannot tell a tick from a rewritten description, or an undo from an edit. When changes from two
/// machines cross, this is what lets both be kept.
package struct ChangeContext: Equatable, Sendable {
  /// A digest of the description that the change replaces.
  package var baseDescription: String?
  package var addedLabels: [String] = []
  package var removedLabels: [String] = []

  /// The handle of the claim that an agent made the change under.
  package var claim: String?
  /// Whether the agent passed that handle itself, which shows that it tells its tasks apart by handle.
  package var passedHandle: Bool = false
  /// Whether another agent made the change, so that the holder should be told of it.
  package var tellsHolder: Bool = false

  /// The overruled changes that the user has now seen.
  package var dismisses: [UUID] = []
  /// The changes that this one undoes.
  package var undoes: [UUID] = []

  /// What the change adds to the record of the task's code.
  @Seldom package var code: CodeRecord?

  package init() {}
}

extension ChangeContext: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    baseDescription = try stored("base", \.baseDescription)
    addedLabels = try stored("addLabels", \.addedLabels)
    removedLabels = try stored("removeLabels", \.removedLabels)
    claim = try stored("claim", \.claim)
    passedHandle = try stored("passed", \.passedHandle)
    tellsHolder = try stored("tell", \.tellsHolder)
    dismisses = try stored("dismisses", \.dismisses)
    undoes = try stored("undoes", \.undoes)
    code = try stored("code", \.code)
  }
}
