import JSONKit
import TransitDomain

/// The rules that let Claude Code use some of Transit's tools without asking.
struct ClaudeRules: JSONSetting {
  private static let path: [String] = ["permissions", "allow"]

  private let rules: [JSON]

  init(allowing tools: [String]) { rules = tools.map { .string("mcp__transit__" + $0) } }

  var snippet: String { JSON.object(["permissions": ["allow": .array(rules)]]).text }

  /// The whole list is added even if the user has some of its rules, so that theirs can be told from it.
  func added(to text: String) throws -> String {
    let present = try allowed(in: text)
    guard !rules.allSatisfy(present.contains) else { return text }
    return try editing(text) {
      try $0.append(rules, toArrayAt: Self.path)
      try $0.remove(ownIndices(in: present), fromArrayAt: Self.path)
    }
  }

  func removed(from text: String) throws -> String {
    let own = try ownIndices(in: allowed(in: text))
    return own.isEmpty ? text : try editing(text) { try $0.remove(own, fromArrayAt: Self.path) }
  }

  private func allowed(in text: String) throws -> [JSON] { try Self.path.reduce(json(in: text)) { $0[$1] }.array ?? [] }

  /// Setup's rules stand together and in its order. They are still known if a few have been taken out.
  private func ownIndices(in present: [JSON]) -> [Int] {
    let ranks = present.map(rules.firstIndex)
    var runs: [[Int]] = []
    for (index, rank) in ranks.enumerated() {
      guard let rank else { continue }
      if index > 0, let previous = ranks[index - 1], previous < rank {
        runs[runs.count - 1].append(index)
      } else {
        runs.append([index])
      }
    }
    return runs.last { $0.count > rules.count / 2 } ?? []
  }
}
