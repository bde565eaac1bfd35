import JSONKit
import SystemKit

extension Sandbox {
  /// Runs Transit 1.0.0, which must succeed. The make targets that need it build it, and say where it is.
  @discardableResult
  package func released(_ arguments: [String]) throws -> ChildProcess.Result {
    guard let binary = Environment["TRANSIT_RELEASED"] else {
      throw TestFailure("Run this test through its make target.")
    }
    return try ChildProcess([binary] + arguments, environment: environment).run(timeout: .seconds(120)).succeeded()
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
