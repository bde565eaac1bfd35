import CUtf8proc

/// Unicode normalization, by the utf8proc library.
package enum Normalization {
  /// Folds the case of UTF-8 text, splits each character into its base and its marks, and drops invisible characters.
  /// Returns nothing for invalid UTF-8.
  package static func foldedAndDecomposed(_ utf8: Span<UInt8>) -> [Unicode.Scalar] {
    utf8.withUnsafeBufferPointer { source in
      let needed = utf8proc_decompose(source.baseAddress, source.count, nil, 0, FOLDING)
      guard needed > 0 else { return [] }
      var codes = [Int32](repeating: 0, count: needed)
      utf8proc_decompose(source.baseAddress, source.count, &codes, needed, FOLDING)
      return codes.compactMap { Unicode.Scalar(UInt32($0)) }
    }
  }

  /// Joins bases and their marks into single scalars, where Unicode has one for them.
  package static func composed(_ scalars: [Unicode.Scalar]) -> [Unicode.Scalar] {
    var codes = scalars.map { Int32($0.value) }
    let count = utf8proc_normalize_utf32(&codes, codes.count, COMPOSING)
    return codes.prefix(max(0, count)).compactMap { Unicode.Scalar(UInt32($0)) }
  }
}
