import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitSync

/// Three machines that share one task, with a record of what everyone did and was told.
///
/// While each step is taken on a machine that has seen all the earlier ones, the task must equal the `LoopModel`. Once
/// steps have crossed, the model waits until the machines agree again. The rules that must hold in any order are checked
/// against the records here. Every text that is written is a token of its own, so it can be traced to where it arrives.
final class LoopWorld {
  /// One claim, as its agent knows it.
  final class Tenure {
    let handle: String
    let queueEntry: UUID?
    var cursor: ReplyCursor
    /// All the text in the answers that the client did not drop.
    var received: String
    /// The token of the agent's latest question, and of its latest handoff.
    var question: String?
    var handoff: String?

    init(_ grant: ClaimOutcome.Grant, handle: String, queueEntry: UUID?) {
      self.handle = handle
      self.queueEntry = queueEntry
      cursor = grant.cursor
      received = grant.notes.joined(separator: "\n")
    }
  }

  /// A step of the user's that can be undone.
  struct Undoable {
    let step: UndoStep
    let machine: Int
    let before: LoopModel
    var hasAgentActed: Bool = false
  }

  static let task: TaskReference = .number(1)
  /// The first two agents are subagents of one server. All four have the same name.
  static let machineOfAgent: [Int] = [0, 0, 1, 2]

  let machines: [Sandbox]
  var dice: Dice
  var sessions: [Session] = [Session(), Session(), Session()]
  /// Each agent's latest claim.
  var tenures: [Tenure?] = [nil, nil, nil, nil]
  var allTenures: [Tenure] = []
  /// The claims whose server has restarted since their agent last called.
  var restarted: Set<String> = []
  var model: LoopModel = LoopModel()
  var undoable: Undoable?

  var userWords: [String] = []
  var edits: [String] = []
  var appended: [String] = []
  var labels: [String] = []
  var undoneSteps: Set<UUID> = []
  /// The changes that some machine's inbox has shown as overruled.
  private(set) var overruled: [UUID: Overruling.Kind] = [:]
  private(set) var log: [String] = []

  /// False from the first step that crosses another until the machines agree again.
  private(set) var isPredictable: Bool = true
  /// The machines that have seen every step. The remote counts as a fourth.
  private var upToDate: Set<Int> = [0]
  private let remote: MemoryRemote = MemoryRemote()
  private var bookmarks: [Bookmark?] = [nil, nil, nil]
  private var tokenCount: Int = 0

  init(seed: Int) throws {
    var dice = Dice(seed: seed)
    machines = try (0..<3).map { _ in
      let skew = (dice.below(41) - 20) * 1000
      return try Sandbox { Timestamp.current().adding(milliseconds: skew) }
    }
    self.dice = dice
    try machines[0].seed("Task", description: "- [ ] Item")
    try converge()
  }

  func token(_ kind: String) -> String {
    tokenCount += 1
    return "<\(kind)\(tokenCount)>"
  }

  func task(on machine: Int) throws -> TaskSummary { try machines[machine].workspace.tasks.summary(Self.task) }

  func caller(_ agent: Int, handle: String?) throws -> Actor {
    let machine = Self.machineOfAgent[agent]
    let client = Signature.Client(name: "claude", session: sessions[machine])
    return try machines[machine].workspace.actor(Signature(name: nil, client: client, handle: handle), .agent)
  }

  func check(_ condition: Bool, _ rule: @autoclosure () -> String) throws {
    guard !condition else { return }
    throw TestFailure("\(rule())\n" + log.joined(separator: "\n"))
  }

  /// Takes a step on a machine. Returns nil if it was refused, which must then have written nothing.
  /// - Parameter isAllowed: What the model expects, or nil where the rules allow either outcome.
  func attempt<Value>(_ name: String, on machine: Int, isAllowed: Bool?, _ step: () throws -> Value) throws -> Value? {
    if !upToDate.contains(machine) { isPredictable = false }
    let before = try machines[machine].store.read(\.position)
    var value: Value?
    do { value = try step() } catch let error as TransitError where error.code == .statusConflict {
      try check(try machines[machine].store.read(\.position) == before, "A refused step wrote something")
    }
    log.append("machine \(machine): \(name)" + (value == nil ? ", refused" : ""))
    if isPredictable, let isAllowed { try check(isAllowed == (value != nil), "The model expects the opposite") }
    if try machines[machine].store.read(\.position) != before { upToDate = [machine] }
    return value
  }

  func compareWithModel(on machine: Int) throws {
    guard isPredictable, upToDate.contains(machine) else { return }
    let actual = LoopModel(try task(on: machine), at: .current())
    try check(actual == model, "Expected \(model), and found \(actual)")
  }

  func sync(_ machine: Int) throws {
    var round = SyncRound(store: machines[machine].store, remote: remote, bookmark: bookmarks[machine])
    bookmarks[machine] = try round.run(pushesFirst: dice.chance(50))
    if round.summary.pulled + round.summary.pushed > 0 { log.append("machine \(machine): sync") }
    if !upToDate.isDisjoint(with: [machine, 3]) { upToDate.formUnion([machine, 3]) }
    for item in try task(on: machine).work.overruled { overruled[item.id] = item.kind }
  }

  /// Syncs until all machines agree, and lets the model go on from there.
  func converge() throws {
    for machine in [0, 1, 2, 0, 1, 2] { try sync(machine) }
    let records = try machines.map { try $0.task(1) }
    for (machine, record) in records.enumerated() {
      try check(record.changes == records[0].changes, "The machines hold different changes")
      let cached = try task(on: machine)
      try check(cached == record.summary, "The cache has \(cached.work), and the changes give \(record.summary.work)")
    }
    try compareWithModel(on: 0)
    if !isPredictable { undoable = nil }
    model = LoopModel(records[0].summary, at: .current())
    isPredictable = true
  }
}
