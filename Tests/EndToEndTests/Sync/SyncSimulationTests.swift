import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain
import TransitSync

/// The real remote, with one thing going wrong around its push.
private struct UnreliableRemote: Remote {
  enum Fault: CaseIterable {
    case none, offline, crashBeforePush, lostAnswer, crashAfterRound, overtaken, busyPeer, slowFetch
  }
  struct Interrupted: Error {}

  let real: GitRemote
  let fault: Fault
  let rival: () throws -> Void

  func pull(since known: RemoteHead?) throws -> Pull {
    if fault == .offline { throw Interrupted() }
    let pull = try real.pull(since: known)
    // The answer is out of date by the time that it has come in.
    if fault == .slowFetch { try rival() }
    return pull
  }

  func push(_ changes: @escaping ChangeSource, counter: Int, onto parent: RemoteHead?) throws -> PushResult {
    if fault == .offline || fault == .crashBeforePush { throw Interrupted() }
    if fault == .overtaken || fault == .busyPeer { try rival() }
    let result = try real.push(changes, counter: counter, onto: parent)
    if fault == .lostAnswer { throw Interrupted() }
    return result
  }
}

/// Three machines with skewed clocks, power cuts and backups. The last works alone, on numbers of its own, until its first round.
private final class Simulation {
  private let origin: Origin
  private let machines: [Sandbox]
  private var bookmarks: [Bookmark?] = [nil, nil, nil]
  private var dice: Dice
  /// How far the clock is off for one write.
  private let jump: Shared<Int> = Shared(0)
  private var backups: [[UInt8]?] = [nil, nil, nil]
  private(set) var acknowledged: Set<UUID> = []
  /// Every number that a machine showed after it had joined.
  private(set) var numbers: [UUID: Set<Int>] = [:]

  init(seed: Int) throws {
    var dice = Dice(seed: seed)
    origin = try Origin()
    machines = try (0..<3).map { [jump] _ in
      let skew = (dice.below(97) - 48) * Timestamp.hour
      return try Sandbox { Timestamp.current().adding(milliseconds: skew + jump.value) }
    }
    self.dice = dice
    for machine in machines.prefix(2) { try machine.workspace.settings.update { $0.remote = origin.path } }
  }

  /// Returns what each machine holds in the end.
  func run() throws -> [[TaskRecord]] {
    var offlineUntil = [0, 0, 8]
    for step in 0..<30 {
      let index = dice.below(3)
      if dice.chance(5) { offlineUntil[index] = step + dice.below(10) }
      if dice.chance(8) {
        try dice.chance(50) ? cutPower(index) : restoreBackup(index)
      } else if dice.chance(60) {
        if dice.chance(10) { jump.update { [years = dice.pick([-5, 5])] in $0 = years * 365 * Timestamp.day } }
        try edit(index)
        jump.update { $0 = 0 }
      } else if index < 2 || step >= 8 {
        try round(index, step < offlineUntil[index] ? .offline : dice.pick(UnreliableRemote.Fault.allCases))
      }
    }
    for index in [0, 1, 2, 0, 1] { try round(index, .none) }
    return try machines.map { try $0.records() }
  }

  private func cutPower(_ index: Int) throws {
    guard let task = try machines[index].tasks().first else { return }
    try machines[index].cutPower(duringWriteTo: task.id, dice: &dice)
  }

  /// The first call takes the backup. What came after it is on the remote, or it would rightly be lost.
  private func restoreBackup(_ index: Int) throws {
    let box = machines[index]
    guard bookmarks[index] != nil else { return }
    guard let backup = backups[index] else {
      backups[index] = try box.bytes(of: box.journal)
      return
    }
    try round(index, .none)
    try File(box.journal, .replace).write(backup)
    backups[index] = nil
    _ = try box.workspace.repair.repairStore()
  }

  private func edit(_ index: Int) throws {
    let box = machines[index]
    let word = "w\(dice.below(1000))"
    let tasks = try box.tasks().sorted { $0.name < $1.name }
    guard !tasks.isEmpty, dice.chance(60) else {
      return acknowledged.formUnion(try box.seed(word, project: "P\(index)").changes.map(\.id))
    }
    guard dice.chance(50) else { return try work(on: dice.pick(tasks), index, word: word) }
    let edits = [
      TaskEdit(name: word), TaskEdit(status: dice.pick(Status.allCases)),
      TaskEdit(metadata: ["k\(dice.below(2))": word]), TaskEdit(comment: word),
    ]
    if let change = try box.workspace.tasks.update(.id(dice.pick(tasks).id), dice.pick(edits), by: .user("me")).change {
      acknowledged.insert(change.id)
    }
  }

  /// The step that the task is ready for, by the machine's own agent or by the person. It may well be refused.
  private func work(on task: TaskSummary, _ index: Int, word: String) throws {
    let box = machines[index]
    let reference = TaskReference.id(task.id)
    func respond(_ action: ResponseAction) throws {
      try box.workspace.inbox.respond(action, to: .named([reference]), text: word, by: .user("me"))
    }
    let agent = box.agent("agent\(index)")
    let agents = box.workspace.agents
    do {
      if task.work.question != nil {
        try respond(.answer)
      } else if task.status.isHandoff {
        try respond(dice.pick([.approve, .sendBack]))
      } else if task.work.claim == nil, dice.chance(20) {
        try respond(.queue)
      } else if task.work.claim == nil {
        // The simulation runs every round itself, so the agent claims by a move, which does not contact the remote.
        try box.workspace.tasks.update(reference, TaskEdit(status: .inProgress), by: agent)
      } else if dice.chance(50) {
        try agents.ask(word, choices: [], on: reference, by: agent)
      } else {
        try box.workspace.tasks.update(reference, TaskEdit(status: .readyForReview), by: agent)
      }
    } catch let error as TransitError where error.code == .statusConflict {}
    acknowledged.formUnion(try box.workspace.tasks.detail(reference).task.changes.map(\.id))
  }

  private func round(_ index: Int, _ fault: UnreliableRemote.Fault) throws {
    let box = machines[index]
    try box.workspace.settings.update { $0.remote = origin.path }
    var races = fault == .busyPeer ? 3 : 1
    let remote = UnreliableRemote(
      real: try GitRemote(RemoteAddress(origin.path), directory: box.root + "/private.git"), fault: fault
    ) { [self] in
      guard races > 0 else { return }
      races -= 1
      for machine in [index, (index + 1) % 3] { try edit(machine) }
      try self.round((index + 1) % 3, .none)
    }
    var round = SyncRound(store: box.store, remote: remote, bookmark: bookmarks[index])
    do {
      let bookmark = try round.run(pushesFirst: dice.chance(70))
      if fault != .crashAfterRound { bookmarks[index] = bookmark }
    } catch is UnreliableRemote.Interrupted {}
    guard index < 2 || bookmarks[index] != nil else { return }
    for task in try box.tasks() {
      if let number = task.number { numbers[task.id, default: []].insert(number) }
    }
  }
}

struct SyncSimulationTests {
  /// `SIMULATION_SEEDS=1000 make test` runs the long form.
  @Test(arguments: 0..<(Environment["SIMULATION_SEEDS"].flatMap { Int($0) } ?? 10)) func threeMachinesAlwaysConverge(
    seed: Int
  ) throws {
    let simulation = try Simulation(seed: seed)
    let ends = try simulation.run()
    #expect(ends[0] == ends[1])
    #expect(ends[1] == ends[2])
    #expect(!ends[0].isEmpty)
    for task in ends[0] {
      #expect(
        task.history.allSatisfy { $0.author != .repair }, "\(task.changes.map(\.json.text).joined(separator: "\n"))")
    }
    #expect(ends[0].allSatisfy { $0.summary.work.queue == nil || $0.summary.work.claim == nil })
    #expect(simulation.acknowledged.isSubset(of: ends[0].flatMap(\.changes).map(\.id)))
    #expect(Set(ends[0].compactMap(\.summary.number)).count == ends[0].count)
    #expect(simulation.numbers.count == ends[0].count)
    #expect(simulation.numbers.values.allSatisfy { $0.count == 1 })
  }
}
