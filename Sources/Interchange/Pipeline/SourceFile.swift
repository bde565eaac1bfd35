import TransitApplication
import TransitDomain

/// The records of one import, as a format's reader fills them in.
struct SourceFile {

  /// The format, which is decided before any record is read.
  let format: ImportFormat
  let log: ImportLog
  var records: [SourceRecord] = []
  /// The tasks and changes from a Transit export, which need no interpreting.
  var batch: ImportBatch = ImportBatch()
  /// Tells the caller the offset of the byte that the reading has reached.
  let reportProgress: (Int) -> Void

  /// Recognises the format of a source, unless one is named, and reads all of its records.
  /// - Parameter progress: Told how much of the source is read, from 0 to 1.
  init(
    _ source: ImportSource, format named: ImportFormat?, log: ImportLog, progress: @escaping (Double) -> Void
  )
    throws
  {
    self.log = log
    switch source {
    case .folder(let folder):
      guard [nil, .backlog].contains(named) else {
        throw TransitError.importFailed(.folderInAnotherFormat)
      }
      format = .backlog
      reportProgress = { _ in }
      records = try BacklogFolder(folder, log: log).records()
    case .file(let raw, let name):
      let bytes = Self.unfenced(try TextDecoding.utf8(raw, log: log))
      let layout = try FileLayout(bytes, name: name, format: named, log: log)
      let size = Double(bytes.count)
      format = layout.format
      reportProgress = { progress(Double($0) / size) }
      try layout.read(into: &self)
    }
  }

  /// Splits text at LF, CRLF and CR only, so that line numbers agree with an editor's.
  static func lines(of bytes: [UInt8]) -> [String] {
    String(decoding: bytes, as: UTF8.self).split(omittingEmptySubsequences: false) {
      $0 == "\n" || $0 == "\r\n" || $0 == "\r"
    }.map(String.init)
  }

  /// Removes a Markdown code fence around the whole text. The first line becomes blank, so line numbers stay the same.
  private static func unfenced(_ bytes: [UInt8]) -> [UInt8] {
    let fence = Array("```".utf8)
    guard bytes.starts(with: fence), let end = bytes.lastIndex(where: { $0 > 0x20 }),
      bytes[...end].suffix(3) == fence[...]
    else { return bytes }
    return Array(bytes[...end].dropLast(3).drop { $0 != 0x0A && $0 != 0x0D })
  }

}
