import Synchronization
import SystemKit
import TransitDomain
import TransitStore

/// The life of one `transit mcp` process. When it ends, the tasks that it holds show their agent as gone.
package final class Session: Sendable {
  let id: String = String(UUID().text.filter { $0 != "-" }.prefix(12))
  private let lockedFile: Mutex<File?> = Mutex(nil)

  package init() {}

  /// Lets other processes see that this one runs. A session that only reads never needs this.
  /// - Returns: Whether it had not been announced before.
  @discardableResult
  func announce(in places: Places) throws(TransitError) -> Bool {
    do {
      return try lockedFile.withLock { file in
        guard file == nil || !SessionFiles.isLocked(id, in: places) else { return false }
        file = try SessionFiles.lock(id, in: places)
        return true
      }
    } catch {
      throw TransitError(fromStore: error)
    }
  }
}
