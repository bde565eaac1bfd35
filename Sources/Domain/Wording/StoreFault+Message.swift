extension StoreFault {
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
}
