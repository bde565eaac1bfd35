import SystemKit
import TransitApplication
import TransitDomain

extension Sandbox {
  private static let block: Int = 4096

  /// Leaves the files as a power cut might that comes before a write is flushed. The write leaves the task's fields alone.
  ///
  /// Any blocks of that write are lost, and any of the cache's head, which is never flushed.
  package func cutPower(duringWriteTo task: UUID, dice: inout Dice) throws {
    let end = try bytes(of: journal).count
    try shell("rm -rf cache; cp -a home/cache cache").succeeded()
    let note = TaskUpdate(
      .id(task), TaskEdit(comment: "Unacknowledged " + String(repeating: "x", count: dice.below(3000))))
    try workspace.tasks.update(Array(repeating: note, count: 1 + dice.below(8)), by: .user("me"))
    try shell("rm -r home/cache; mv cache home/").succeeded()
    try loseBlocks(of: journal, from: end, dice: &dice)
    if dice.chance(40) { try loseBlocks(of: home + "/cache/head.jsonl", from: 0, dice: &dice) }
  }

  /// Blocks reach the disk in any order, and the new size before or after them. What did not reads as zeros.
  package func loseBlocks(of path: String, from start: Int, dice: inout Dice) throws {
    let file = try File(path, .update)
    let size = try file.status().size
    for offset in stride(from: start / Self.block * Self.block, to: size, by: Self.block) where dice.chance(40) {
      let lost = max(offset, start)..<min(offset + Self.block, size)
      try file.write([UInt8](repeating: 0, count: lost.count), at: lost.lowerBound)
    }
    if dice.chance(30) { try file.truncate(to: start + dice.below(size - start + 1)) }
  }
}
