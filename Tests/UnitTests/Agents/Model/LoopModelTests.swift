import SystemKit
import TestSupport
import Testing
import TransitApplication
import TransitDomain

struct LoopModelTests {
  /// `MODEL_SEEDS=1000 make test-quick` runs the long form.
  @Test(arguments: 0..<(Environment["MODEL_SEEDS"].flatMap { Int($0) } ?? 30))
  func theLoopFollowsItsModelInAnyOrder(seed: Int) throws {
    let world = try LoopWorld(seed: seed)
    var offlineUntil = [0, 0, 0]
    for step in 0..<50 {
      let agent = pickAgent(in: world)
      let actor = world.dice.below(22)
      let machine = actor < 11 ? LoopWorld.machineOfAgent[agent] : world.dice.below(3)
      if world.dice.chance(6) { offlineUntil[machine] = step + 2 + world.dice.below(8) }
      let isOnline = step >= offlineUntil[machine]
      if isOnline, world.dice.chance(85) { try world.sync(machine) }
      switch actor {
      case 0..<11: try world.stepAgent(agent)
      case 11: try world.stepScript(on: machine)
      case 12: world.restart(machine)
      case 13, 14: try world.stepTransit(on: machine)
      default: try world.stepUser(on: machine)
      }
      try world.compareWithModel(on: machine)
      if isOnline, world.dice.chance(85) { try world.sync(machine) }
      guard step % 10 == 9 else { continue }
      try world.converge()
      try checkNothingWasLost(in: world)
      try checkEachAnswerFitsItsQuestion(in: world)
    }
    try checkEveryWordArrives(in: world)
  }

  /// Agents that believe that they hold the task act more often than the others.
  private func pickAgent(in world: LoopWorld) -> Int {
    let busy = world.tenures.indices.filter { world.tenures[$0] != nil }
    return busy.isEmpty || world.dice.chance(25) ? world.dice.below(4) : world.dice.pick(busy)
  }

  private func checkNothingWasLost(in world: LoopWorld) throws {
    let record = try world.machines[0].task(1)
    let description = record.summary.description ?? ""
    for text in world.appended { try world.check(description.contains(text), "\(text) is lost") }
    for label in world.labels { try world.check(record.summary.labels.contains(label), "\(label) is lost") }
    for text in world.edits where !description.contains(text) {
      try world.check(world.overruled.values.contains(.description), "\(text) was overruled in silence")
    }
    for change in record.changes where record.voided.contains(change.id) {
      guard change.workEvent?.isClaim == true || change.workEvent?.isReply == true else { continue }
      try world.check(world.overruled[change.id] != nil, "\(change.json.text) was overruled in silence")
    }
    for tenure in world.allTenures where tenure.queueEntry.map(world.undoneSteps.contains) == true {
      try world.check(record.summary.work.liveClaim?.handle != tenure.handle, "An agent works on after an undo")
    }
  }

  /// An answer that counts must quote the latest question before it, or one that an undo has opened again.
  private func checkEachAnswerFitsItsQuestion(in world: LoopWorld) throws {
    let record = try world.machines[0].task(1)
    var open: [String] = []
    for change in record.changes where !record.voided.contains(change.id) {
      if case .ask(_, let text, _) = change.workEvent { open = [text] }
      if case .restore(let work) = change.workEvent, let reopened = work.question { open.append(reopened.text) }
      guard change.workEvent?.isAnswer == true, let answer = change.comment else { continue }
      try world.check(open.contains(where: answer.hasSuffix), "\(answer) counts as the answer to \(open)")
    }
  }

  /// Whoever works on the task in the end has been given all that the user ever wrote on it.
  private func checkEveryWordArrives(in world: LoopWorld) throws {
    if !world.tenures.contains(where: { $0 != nil && $0?.handle == world.model.handle }) {
      let workspace = world.machines[0].workspace
      for status in [Status.abandoned, .idea] {
        try workspace.tasks.update(LoopWorld.task, TaskEdit(status: status), by: workspace.actor())
      }
      world.model.take(.userMoves(.idea))
      try world.claim(0)
    }
    let agent = try #require(world.tenures.firstIndex { $0 != nil && $0?.handle == world.model.handle })
    let tenure = try #require(world.tenures[agent])
    var report = ProgressReport()
    report.cursor = tenure.cursor
    let outcome = try world.machines[LoopWorld.machineOfAgent[agent]].workspace.agents.report(
      report, on: LoopWorld.task, by: world.caller(agent, handle: tenure.handle))
    world.receive(outcome.messages.replies + outcome.messages.notices, outcome.cursor, in: tenure)
    for word in world.userWords { try world.check(tenure.received.contains(word), "\(word) never reached the agent") }
  }
}

extension LoopModelTests {
  /// Each machine, while offline, approves the spec, drops a step first, or sends it back. One may begin the work too.
  @Test(arguments: 0..<(Environment["MODEL_SEEDS"].flatMap { Int($0) } ?? 12))
  func stepsAreCreatedOnceWhateverOfflineMachinesDecide(seed: Int) throws {
    let world = try LoopWorld(seed: seed)
    try world.machines[0].handOver(spec: "Plan", steps: ["One", "Two", "Three"], on: 1, as: "bot")
    for machine in 0...2 { try world.sync(machine) }
    var begun: UUID?
    for (index, machine) in world.machines.prefix(2).enumerated() {
      let task = try world.task(on: index)
      let spec = try #require(task.planning.latest)
      let choice = seed == 0 ? 0 : world.dice.below(5)
      if choice == 3 {
        _ = try machine.workspace.tasks.revise(specOf: task, to: spec.dropping([spec.steps[1].id]), by: .user("me"))
      }
      try machine.respond(choice == 4 ? .sendBack : .approve, 1, text: choice == 4 ? "No" : nil)
      if index == 0, choice != 4, world.dice.chance(60) {
        begun = try machine.workspace.agents.claim(ClaimRequest(), by: machine.agent("builder")).grant?.task.id
      }
    }
    for machine in [0, 1, 2, 0, 1, 2, 0, 1, 2] {
      try world.sync(machine)
      try world.machines[machine].workspace.tasks.settleSteps()
    }
    for machine in world.machines {
      let tasks = try machine.tasks()
      #expect(try tasks.map(\.fields) == world.machines[0].tasks().map(\.fields))
      let wanted = try machine.task(1).summary.stepIDs
      let steps = tasks.filter { $0.number != 1 }
      #expect(
        Set(steps.map(\.id)) == Set(wanted + [begun].compactMap { $0 }) && !tasks.contains(where: \.hasUnsettledSteps))
      #expect(steps.allSatisfy { $0.id == begun ? $0.work.claim != nil : $0.work.isQueuedByUser })
      for (earlier, later) in zip(wanted, wanted.dropFirst()) {
        let links = try #require(steps.first { $0.id == later }).after
        #expect(links.contains(earlier) && Set(links).isSubset(of: wanted))
      }
    }
  }
}
