/// What can be wrong with the files.
package enum StoreFault: Error, Equatable, Sendable {
  case damaged(path: String, line: Int?, reason: String)
  case cutShort(path: String, missingBytes: Int)
  case missing(path: String)
  case newerFormat(path: String, format: Int)
  /// The cache disagrees with the journal. The store rebuilds it and tries again.
  case staleCache(path: String)
  /// The lock stayed with the process described.
  case busy(path: String, holder: String)
  /// The system would not read or write them, for the reason given.
  case inaccessible(String)

  /// The format of the journal, the remote and the export that this version writes. It reads all earlier ones too.
  package static let format: Int = 2

  /// The C library's words for `EROFS`, which is how an agent's sandbox refuses a write.
  private static let readOnlyReason: String = "Read-only file system"

  var remedy: Remedy? {
    switch self {
    case .damaged, .cutShort, .staleCache: .repairStore
    case .missing: .restoreStore
    case .newerFormat: .upgrade
    case .inaccessible(let reason): reason.hasSuffix(Self.readOnlyReason) ? .leaveSandbox : nil
    case .busy: nil
    }
  }
}
