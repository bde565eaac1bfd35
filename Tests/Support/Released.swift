import JSONKit
import SystemKit

/// An earlier version of Transit that this one must go on working with.
package enum Release: String, CaseIterable, Sendable {
  case first = "1.0.0"
  case second = "1.1.0"
}

extension Sandbox {
  /// Runs an earlier release, which must succeed. The make targets that need the releases build them.
  @discardableResult
  package func run(_ release: Release, _ arguments: [String]) throws -> ChildProcess.Result {
    guard let folder = Environment["TRANSIT_RELEASES"] else {
      throw TestFailure("Run this test through its make target.")
    }
    let binary = "\(folder)/\(release.rawValue)/transit"
    return try ChildProcess([binary] + arguments, environment: environment, in: root).run(timeout: .seconds(120))
      .succeeded()
  }
}

extension JSON {
  /// Whether this has all that `earlier` has. A later version may add keys, and must keep those that were there.
  package func holds(_ earlier: JSON) -> Bool {
    if let members = earlier.object?.members { return members.allSatisfy { object?[$0.key]?.holds($0.value) == true } }
    guard let items = earlier.array else { return self == earlier }
    return array?.elementsEqual(items) { $0.holds($1) } ?? false
  }
}
