import JSONKit
import SystemKit
import TestSupport
import Testing
import TransitDomain

struct CrashTests {
  /// Starts the binary, and kills it after a random part of `lifetime`. Returns whether it died, and what it had said.
  private func killed(_ arguments: [String], in box: Sandbox, within lifetime: Duration, dice: inout Dice) throws -> (
    died: Bool, said: JSON?
  ) {
    let process = try Server([Sandbox.binary, "--json"] + arguments, in: box, output: box.root + "/out")
    Deadline(after: lifetime * dice.below(1000) / 1000).sleep()
    let status = process.stop()
    let said = try box.bytes(of: box.root + "/out")
    return (status == 137, try? JSON(parsing: said))
  }

  @Test func killedWritersAndCheckpointsLoseNothing() throws {
    var dice = Dice(seed: 1)
    var kills = 0
    var total = 0
    while kills < scaled(750) {
      let box = try Sandbox()
      try box.seed("First")
      var acknowledged: [String] = []
      var lifetime = Duration.milliseconds(10)
      // A description of this size makes every other write a checkpoint.
      for round in 0..<60 where kills < scaled(750) {
        let result = try killed(
          ["add", "Task \(round)", "-d", String(repeating: "x", count: 20_000)], in: box, within: lifetime, dice: &dice)
        if result.said?["taskId"].string != nil { acknowledged.append("Task \(round)") }
        #expect(result.died || result.said?["taskId"].string != nil)
        kills += result.died ? 1 : 0
        lifetime = lifetime * (result.died ? 105 : 85) / 100
        // Half of the time the next victim is the one that has to recover.
        guard dice.chance(50) else { continue }
        let tasks = try box.json("list").array ?? []
        #expect(Set(acknowledged).isSubset(of: tasks.compactMap { $0["name"].string }))
        #expect(tasks.compactMap { $0["displayId"].int } == Array(1...tasks.count))
      }
      #expect(try Set(acknowledged).isSubset(of: box.tasks().map(\.name)))
      #expect(try box.run(["doctor"]).status == 0)
      total += acknowledged.count
    }
    tell("\(kills) writers killed; \(total) acknowledged writes checked")
  }

  @Test func killedSyncsLoseNothingAndChangeNoNumber() throws {
    let origin = try Origin()
    let machines = [try origin.machine(), try origin.machine()]
    var dice = Dice(seed: 2)
    var kills = 0
    var created = 0
    var numbers: [UUID: Int] = [:]
    var lifetime = Duration.milliseconds(80)
    while kills < scaled(250) {
      let index = dice.below(2)
      try machines[index].seed("Task \(created)", project: "P\(index)")
      created += 1
      let died = try killed(["sync"], in: machines[index], within: lifetime, dice: &dice).died
      kills += died ? 1 : 0
      lifetime = lifetime * (died ? 105 : 85) / 100
      for task in try machines[index].tasks() {
        if let number = task.number { #expect(numbers.updateValue(number, forKey: task.id) ?? number == number) }
      }
    }
    try converge(machines[0], machines[1])
    let tasks = try machines[0].tasks()
    #expect(try tasks == machines[1].tasks())
    #expect(Set(tasks.compactMap(\.number)).count == created)
    #expect(tasks.allSatisfy { numbers[$0.id] ?? $0.number == $0.number })
    tell("\(kills) syncs killed; \(created) tasks checked on two machines")
  }

  /// Fails each call that a write makes on files, one at a time, and then kills the writer at each.
  @Test(arguments: ["plain", "checkpoint", "recovery"]) func aFailureAtEachSystemCallIsSurvived(kind: String) throws {
    let box = try Sandbox()
    try box.seed("First")
    try box.shell("cp -a home clean").succeeded()
    let calls =
      "openat,access,mkdir,flock,read,pread64,pwrite64,newfstatat,fstat,fdatasync,fsync,ftruncate,rename,readlink,close"
    let reset =
      "rm -rf home; cp -a clean home; "
      + (kind == "recovery" ? "printf torn >> home/journal.jsonl; " : "transit list >/dev/null; ")
    let write = #" transit add Second -p Orbit -d "$1""#
    let text = String(repeating: "x", count: kind == "checkpoint" ? 40_000 : 10)
    try box.shell(reset + "strace -y -o trace -e trace=\(calls)" + write, text).succeeded()
    var counts: [Substring: Int] = [:]
    var points: [String] = []
    for line in try box.shell("cat trace").text.split(separator: "\n") {
      let name = line.prefix { $0 != "(" }
      counts[name, default: 0] += 1
      if line.contains(box.home) { points.append("\(name):when=\(counts[name] ?? 0)") }
    }
    #expect(points.count > 15)
    var dice = Dice(seed: 3)
    let trials = points.flatMap { [$0 + ":error=EIO", $0 + ":signal=KILL"] }.shuffled(using: &dice)
    let chosen = trials.prefix(scaled(trials.count))
    for trial in chosen {
      let result = try box.shell(reset + "strace -o /dev/null -e inject=\(trial)" + write + "; exit $?", text)
      let names = try box.tasks().map(\.name)
      let allowed: [Int: [[String]]] = [
        0: [["First", "Second"]], 3: [["First"]], 137: [["First"], ["First", "Second"]],
      ]
      #expect(allowed[result.status]?.contains(names) == true, "\(trial): \(result.status) \(names) \(result.errors)")
      #expect(try box.seed("Third").summary.number == names.count + 1)
    }
    tell("\(chosen.count) failures and kills injected at the \(points.count) file calls of a \(kind) write")
  }

  @Test func randomDamageIsNamedOrHarmlessAndCanBeRepaired() throws {
    let box = try Sandbox()
    for index in 0..<12 { try box.seed("Task \(index)", index < 6 ? .done : .spec, hoursAgo: 100) }
    try box.shell("rm -r home/cache; transit list; cp -a home clean").succeeded()
    let expected = try box.json("list", "--all")
    var dice = Dice(seed: 4)
    var named = 0
    for _ in 0..<scaled(400) {
      try box.shell("rm -rf home; cp -a clean home; transit list").succeeded()
      let name =
        dice.chance(60) ? "journal.jsonl" : "cache/" + dice.pick(["head", "open", "finished", "keys"]) + ".jsonl"
      let file = try File(box.home + "/" + name, .update)
      let offset = dice.below(try file.status().size)
      if dice.chance(30) {
        try file.truncate(to: offset)
      } else {
        try file.write((0...dice.below(40)).map { _ in UInt8(dice.below(256)) }, at: offset)
      }
      let damaged = try box.bytes(of: box.journal)
      let result = try box.run(["list", "--all", "--json"])
      guard result.status != 0 else {
        #expect(try result.json == expected, "\(name) at \(offset)")
        continue
      }
      named += 1
      #expect(result.status == 3)
      #expect(result.errors.contains(box.journal))
      #expect(try box.bytes(of: box.journal) == damaged)
      try box.transit("doctor", "--repair")
      let saved = try box.json("list", "--all").array ?? []
      for task in expected.array ?? [] {
        #expect(
          saved.contains { found in ["taskId", "displayId", "name", "status"].allSatisfy { found[$0] == task[$0] } },
          "\(name) at \(offset)")
      }
    }
    tell("\(scaled(400)) stores cut or damaged; \(named) refused by name and repaired, the rest read correctly")
  }
}
