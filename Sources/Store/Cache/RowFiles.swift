import SystemKit
import TransitDomain

/// The cache's files as they were at one moment. They only grow or are replaced, so a reader needs no lock.
struct RowFiles {
  struct Part {
    let file: File
    let status: File.Status

    init(_ file: File) throws {
      self.file = file
      status = try file.status()
    }

    /// Calls `body` with each line and its offset. Lines that were appended after the file was opened are left out.
    func forEachLine(_ body: (BorrowedBytes, Int) throws -> Void) throws {
      guard try file.forEachLine(upTo: status.size, body) == status.size else {
        throw StoreFault.staleCache(path: file.path)
      }
    }
  }

  /// The rows that the board may need.
  let open: Part
  /// All other rows.
  let finished: Part
  /// One short line for each row of `finished`, which gives the row's offset.
  let keys: Part
  /// The older parts of long `ChangeOffsets` lists.
  let past: Part

  init(in directory: String) throws {
    open = try Part(File(directory + "/open.jsonl"))
    finished = try Part(File(directory + "/finished.jsonl"))
    keys = try Part(File(directory + "/keys.jsonl"))
    past = try Part(File(directory + "/past.jsonl"))
  }

  var fingerprints: [String] { [open, finished, keys, past].map(\.status.fingerprint) }
}
