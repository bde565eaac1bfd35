import JSONKit

/// What a change's author was doing and looking at, beyond the values that the change sets.
///
/// The values alone cannot tell a tick from a rewritten description, or an undo from an edit. When changes from two
/// machines cross, this is what lets both be kept. Earlier releases pass it on without reading it.
package struct ChangeContext: Equatable, Sendable {
  /// A digest of the description that the change replaces.
  package var baseDescription: String?
  /// How the new description was made from the old one, if it was by ticking and appending.
  @Seldom package var patch: DescriptionPatch?
  package var addedLabels: [String] = []
  package var removedLabels: [String] = []

  /// The handle of the claim that an agent made the change under.
  package var claim: String?
  /// Whether the agent passed that handle itself, which shows that it tells its tasks apart by handle.
  package var passedHandle: Bool = false
  /// For a claim, the queue entry that it takes.
  package var queueEntry: UUID?
  /// For a claim, whether it was made by moving the task. The agent was then not given the task's notes.
  package var isByMove: Bool = false
  /// For a claim, whether the agent knew that the task was finished.
  package var reopens: Bool = false
  /// For a claim, the changes that the agent was told about as it claimed.
  package var heard: [UUID] = []
  /// Whether the holder hands over work that is already in a handoff status, which makes it a new handoff.
  package var handsOverAgain: Bool = false
  /// Whether another agent made the change, so that the holder should be told of it.
  package var tellsHolder: Bool = false

  /// For an answer or a verdict, the question or handoff that the user saw.
  package var repliesTo: UUID?
  /// The overruled changes that the user has now seen.
  package var dismisses: [UUID] = []
  /// The changes that this one undoes.
  package var undoes: [UUID] = []
  /// Whether the change only repeats merged values for earlier releases, which merge by the last write.
  package var isRestatement: Bool = false

  /// What the change adds to the record of the task's code.
  @Seldom package var code: CodeRecord?
  /// For a progress report, why the agent has stopped.
  @Seldom package var pause: Pause?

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
    claim = json["claim"].string
    passedHandle = json["passed"] == true
    queueEntry = json["queued"].uuid
    isByMove = json["byMove"] == true
    reopens = json["reopens"] == true
    heard = json["heard"].uuids
    handsOverAgain = json["again"] == true
    tellsHolder = json["tell"] == true
    repliesTo = json["repliesTo"].uuid
    dismisses = json["dismisses"].uuids
    undoes = json["undoes"].uuids
    isRestatement = json["restates"] == true
    code = json["code"].isNull ? nil : CodeRecord(json: json["code"])
    pause = Pause(json: json["pause"])
  }

  var json: JSON {
    .sparse([
      "base": JSON(baseDescription), "patch": patch?.json ?? .null, "addLabels": JSON(addedLabels),
      "removeLabels": JSON(removedLabels), "claim": JSON(claim), "passed": .bool(passedHandle),
      "queued": JSON(queueEntry?.text), "byMove": .bool(isByMove),
      "reopens": .bool(reopens), "heard": JSON(heard), "again": .bool(handsOverAgain), "tell": .bool(tellsHolder),
      "repliesTo": JSON(repliesTo?.text), "dismisses": JSON(dismisses), "undoes": JSON(undoes),
      "restates": .bool(isRestatement), "code": code?.json ?? .null, "pause": pause?.json ?? .null,
    ])
  }
}
