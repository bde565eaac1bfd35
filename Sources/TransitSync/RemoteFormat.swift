import JSONKit
import SystemKit
import TransitCore
import TransitStore

/// The files on the remote's branch: one manifest, and immutable batches of changes.
enum RemoteFormat {
  static let version: Int = 1
  static let manifestPath: String = "transit.json"
  static let batchFolder: String = "changes"

  /// Hosts refuse very large files, so a big push is split.
  private static let batchBytes: Int = 8 << 20

  /// The manifest with a new counter. Keys that this version does not know are kept.
  static func manifest(counter: Int, updating previous: JSONObject) -> [UInt8] {
    var object = previous
    object["format"] = .int(version)
    object["lastNumber"] = .int(counter)
    return JSON.object(object).line
  }

  static func manifest(_ content: ArraySlice<UInt8>?) throws(SyncFailure) -> (object: JSONObject, counter: Int) {
    guard let content else {
      throw SyncFailure(
        .failed, "The remote's branch \"transit\" has no \(manifestPath), so it is not Transit's. It was left alone.")
    }
    let json = (try? JSON(parsing: Array(content))) ?? .null
    try checkVersion(json, path: manifestPath)
    guard let object = json.object, let counter = json["lastNumber"].int,
      (0..<TaskField.numberRange.upperBound / 2).contains(counter)
    else { throw damage(manifestPath, "it holds no counter") }
    return (object, counter)
  }

  /// The changes as files with new, unique names.
  static func batches(_ changes: [Change]) -> [(path: String, content: [UInt8])] {
    var files: [(path: String, content: [UInt8])] = []
    var body: [UInt8] = []
    var count: Int = 0
    for (index, change) in changes.enumerated() {
      SealedLine.append(["change": change.json], to: &body)
      count += 1
      guard body.count > batchBytes || index == changes.count - 1 else { continue }
      let name = UUID().text
      let header = JSON.object(["format": .int(version), "changes": .int(count)]).line
      files.append(("\(batchFolder)/\(name.prefix(2))/\(name.dropFirst(2).prefix(2))/\(name).jsonl", header + body))
      body = []
      count = 0
    }
    return files
  }

  static func changes(inBatch content: ArraySlice<UInt8>, path: String) throws -> [Change] {
    var header: JSON?
    var changes: [Change] = []
    let end = try content.withUnsafeBufferPointer { bytes in
      try bytes.forEachLine { line, _ in
        guard header != nil else {
          header = (try? JSON(parsing: line)) ?? .null
          return try checkVersion(header ?? .null, path: path)
        }
        do throws(FormatError) { changes.append(try Change(json: SealedLine.open(line)["change"])) } catch {
          throw damage(path, "line \(changes.count + 2): \(error)")
        }
      }
    }
    guard end == content.count, header?["changes"].int == changes.count else { throw damage(path, "it is cut short") }
    return changes
  }

  private static func checkVersion(_ header: JSON, path: String) throws(SyncFailure) {
    guard let format = header["format"].int else { throw damage(path, "its first line is unreadable") }
    guard format <= version else {
      throw SyncFailure(
        .failed, "The remote is in format \(format), newer than this Transit's format \(version). Upgrade Transit.")
    }
  }

  private static func damage(_ path: String, _ reason: String) -> SyncFailure {
    SyncFailure(
      .failed,
      "The remote file \(path) is damaged: \(reason). Local data is untouched. Revert the commit that changed it on the branch \"transit\"."
    )
  }
}
