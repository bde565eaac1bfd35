import TransitCore

/// What can be wrong with the files, put into words in one place.
package enum StoreFault: Error, CustomStringConvertible {
  case damaged(path: String, line: Int?, reason: String)
  case cutShort(path: String, missingBytes: Int)
  case missing(path: String)
  case newerFormat(path: String, format: Int)
  /// The cache disagrees with the journal. The store rebuilds it and tries again.
  case staleCache(path: String)

  /// The format of the journal and the settings that this version reads and writes.
  package static let format: Int = 1

  package var description: String {
    let wayOut = "Nothing was changed. Run `transit doctor --repair` to keep a copy and save all that is readable."
    return switch self {
    case .damaged(let path, let line, let reason):
      "\(path) is damaged\(line.map { " at line \($0)" } ?? ""): \(reason). \(wayOut)"
    case .cutShort(let path, let count): "\(path) has lost its last \(count.counting("byte")). \(wayOut)"
    case .missing(let path): "\(path) is missing. Put it back from a backup, or run `transit doctor --repair`."
    case .newerFormat(let path, let format):
      "\(path) is in format \(format), and this Transit reads format \(Self.format). Nothing was changed. Upgrade Transit."
    case .staleCache(let path): "\(path) does not match the journal. Run `transit doctor --repair`."
    }
  }
}
