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

  /// The format of the journal and the settings that this version reads and writes.
  package static let format: Int = 1

  var message: String {
    switch self {
    case .damaged(let path, let line, let reason):
      let place = line.map { " at line \($0)" } ?? ""
      return "\(path) is damaged\(place): \(reason). Nothing was changed."
    case .cutShort(let path, let count):
      return "\(path) has lost its last \(count.counting("byte")). Nothing was changed."
    case .missing(let path): return "\(path) is missing."
    case .newerFormat(let path, let format):
      return "\(path) is in format \(format), and this Transit reads format \(Self.format). Nothing was changed."
    case .staleCache(let path): return "\(path) does not match the journal."
    case .busy(let path, let holder): return "Gave up waiting for \(holder), which holds \(path). Nothing was changed."
    case .inaccessible(let reason): return reason.asSentence
    }
  }

  var remedy: Remedy? {
    switch self {
    case .damaged, .cutShort, .staleCache: .repairStore
    case .missing: .restoreStore
    case .newerFormat: .upgrade
    case .busy, .inaccessible: nil
    }
  }
}
