import TransitApplication
import TransitDomain

/// What reading a source gave.
struct SourceFile {
  /// Decided once, before any record is read.
  let format: ImportFormat
  let account: ImportAccount
  var records: [SourceRecord] = []
  /// What comes from Transit's own export, and needs no interpreting.
  var batch: ImportBatch = ImportBatch()

  /// - Parameter progress: Told how much of the source is read, from 0 to 1.
  init(_ source: ImportSource, format wanted: ImportFormat?, account: ImportAccount, progress: (Double) -> Void)
    throws(TransitError)
  {
    self.account = account
    switch source {
    case .folder(let folder):
      guard wanted ?? .backlog == .backlog else {
        throw .invalid("The folder is one of Backlog.md. For another format, name a file.")
      }
      format = .backlog
      records = try BacklogFolder(folder, account: account).records()
    case .file(let raw, let name):
      let bytes = Self.unfenced(try TextDecoding.utf8(raw))
      let layout = try FileLayout(bytes, name: name, format: wanted, account: account)
      format = wanted.flatMap { $0 == .transit ? nil : $0 } ?? layout.format
      try read(bytes, as: layout) { progress(Double($0) / Double(bytes.count)) }
    }
  }

  private mutating func read(_ bytes: [UInt8], as layout: FileLayout, progress: (Int) -> Void) throws(TransitError) {
    switch layout {
    case .json(let lists): try readJSON(lists, progress: progress)
    case .table(let header): try readTable(under: header, progress: progress)
    case .checklist: records = try ChecklistReader(Self.lines(of: bytes), account: account).records()
    case .todoText: records = TodoTextReader(account: account).records(in: Self.lines(of: bytes))
    case .backlogTask: records = try [BacklogTask(Self.lines(of: bytes), account: account).record()]
    }
  }

  /// Only the three line ends of files count, so that line numbers agree with an editor's.
  static func lines(of bytes: [UInt8]) -> [String] {
    String(decoding: bytes, as: UTF8.self).split(omittingEmptySubsequences: false) {
      $0 == "\n" || $0 == "\r\n" || $0 == "\r"
    }.map(String.init)
  }

  /// Text that was copied with its Markdown code fence, without it. The first line stays, so line numbers hold.
  private static func unfenced(_ bytes: [UInt8]) -> [UInt8] {
    let fence = Array("```".utf8)
    guard bytes.starts(with: fence), let end = bytes.lastIndex(where: { $0 > 0x20 }),
      bytes[...end].suffix(3) == fence[...]
    else { return bytes }
    return Array(bytes[...end].dropLast(3).drop { $0 != 0x0A && $0 != 0x0D })
  }

}
