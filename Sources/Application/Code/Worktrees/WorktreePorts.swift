import SystemKit
import TransitDomain
import TransitStore

/// Gives each worktree ten ports of its own, so that the servers of several tasks can run side by side.
struct WorktreePorts {
  fileprivate struct Block: LocalRecord {
    static let suffix: String = ".ports"

    let worktree: String
    let first: Int
  }

  /// These lie below the ports that Linux hands out by itself.
  private static let firstPorts: [Int] = Array(stride(from: 20_000, to: 32_000, by: 10))

  private let places: Places
  private var records: LocalRecords<Block> { LocalRecords(in: places) }

  /// Each data folder starts at another place, which keeps two on one machine apart.
  private var candidates: [Int] {
    let start = (Int(places.localAgent("").machineID ?? "", radix: 16) ?? 0) % Self.firstPorts.count
    return Array(Self.firstPorts.dropFirst(start) + Self.firstPorts.prefix(start))
  }

  init(in places: Places) { self.places = places }

  /// Checks take turns, so they all get the same ports.
  var firstOfChecks: Int { candidates[0] }

  /// Returns a worktree's first port, which stays the same for as long as the folder exists.
  func first(in worktree: String, of task: UUID) throws -> Int {
    if let block = try records.record(of: task), block.worktree == worktree { return block.first }
    return try places.underLock(named: "ports") {
      var taken = try records.all()
      for (owner, block) in taken where !FileSystem.exists(block.worktree) {
        try release(of: owner)
        taken[owner] = nil
      }
      let used = Set(taken.values.map(\.first))
      let shared = taken.values.first { $0.worktree == worktree }?.first
      let first = try required(shared ?? candidates.dropFirst().first { !used.contains($0) }, "a free port")
      try records.save(Block(worktree: worktree, first: first), of: task)
      return first
    }
  }

  func release(of task: UUID) throws { try records.save(nil, of: task) }
}

extension WorktreePorts.Block {
  init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    worktree = try stored("worktree", \.worktree)
    first = try stored("first", \.first)
  }
}
