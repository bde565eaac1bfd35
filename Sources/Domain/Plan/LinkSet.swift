/// Existing links between tasks together with proposed ones, from which those that would close a cycle can be taken out.
package struct LinkSet {
  package struct Link: Hashable, Sendable {
    package let later: UUID
    package let earlier: UUID

    package init(later: UUID, earlier: UUID) {
      self.later = later
      self.earlier = earlier
    }
  }

  private var earlier: [UUID: [UUID]] = [:]
  private var existing: Set<Link> = []
  /// In the order in which they were proposed.
  private var proposed: [Link] = []
  private var accepted: Set<Link> = []

  package init() {}

  package mutating func add(existing link: Link) {
    if existing.insert(link).inserted { earlier[link.later, default: []].append(link.earlier) }
  }

  /// Precondition: all existing links have been added.
  package mutating func propose(_ link: Link) {
    guard !existing.contains(link), accepted.insert(link).inserted else { return }
    proposed.append(link)
    earlier[link.later, default: []].append(link.earlier)
  }

  /// Splits the proposed links into those that can be added, and those that would each close a cycle.
  package mutating func settle() -> (accepted: [Link], refused: [Link]) {
    while !refuseLinksThatLeadBack() {}
    return (proposed.filter(accepted.contains), proposed.filter { !accepted.contains($0) })
  }

  /// Follows every link, depth first. Returns false if the search has to start again.
  private mutating func refuseLinksThatLeadBack() -> Bool {
    var finished: Set<UUID> = []
    for start in proposed.lazy.map(\.later) where !finished.contains(start) {
      var path: [(task: UUID, next: Int)] = [(start, 0)]
      var depths: [UUID: Int] = [start: 0]
      while let (task, next) = path.last {
        guard let target = earlier[task]?.dropFirst(next).first else {
          finished.insert(task)
          depths[task] = nil
          path.removeLast()
          continue
        }
        path[path.count - 1].next += 1
        let link = Link(later: task, earlier: target)
        guard existing.contains(link) || accepted.contains(link), !finished.contains(target) else { continue }
        guard let depth = depths[target] else {
          depths[target] = path.count
          path.append((target, 0))
          continue
        }
        if accepted.remove(link) != nil { continue }
        // An existing link has closed the cycle, so an earlier link of the path has to go.
        let steps = zip(path[depth...], path[(depth + 1)...]).map { Link(later: $0.task, earlier: $1.task) }
        if let last = steps.last(where: accepted.contains) {
          accepted.remove(last)
          return false
        }
      }
    }
    return true
  }
}
