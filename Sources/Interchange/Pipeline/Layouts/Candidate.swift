/// A format together with its reader for one kind of file, such as `any JSONFormat`.
struct Candidate<Reader> {
  let format: ImportFormat
  let reader: Reader
}

extension Candidate {
  /// Returns nil if the format has no files of this kind.
  init?(_ format: ImportFormat) {
    guard let reader = format.reader as? Reader else { return nil }
    self.init(format: format, reader: reader)
  }

  /// The formats that have files of this kind, in the order of `ImportFormat`.
  static var all: [Candidate] { ImportFormat.allCases.compactMap(Candidate.init) }
}

extension Array {
  /// Returns the first of the candidates with the highest confidence, or nil if none has any.
  func best<Reader>(by confidence: (Reader) -> Confidence?) -> (candidate: Element, confidence: Confidence)?
  where Element == Candidate<Reader> {
    var best: (candidate: Element, confidence: Confidence)?
    for candidate in self {
      guard let found = confidence(candidate.reader) else { continue }
      if let best, best.confidence >= found { continue }
      best = (candidate, found)
    }
    return best
  }
}
