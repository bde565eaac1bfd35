import JSONKit
import TransitDomain
import TransitStore

/// The files on the remote's branch: one manifest, and immutable batches of changes.
enum RemoteFormat {
  static let version: Int = StoreFault.format
  static let manifestPath: String = "transit.json"
  static let batchFolder: String = "changes"

  /// The size at which a batch is split. Hosts refuse very large files, and a reader holds a whole batch in memory.
  private static let batchBytes: Int = 1 << 20

  /// Returns the manifest with a new counter. Keys that this version does not know are kept.
  static func manifest(counter: Int, updating previous: JSONObject) -> [UInt8] {
    var object = previous
    object["format"] = .int(version)
    object["lastNumber"] = .int(counter)
    return JSON.object(object).line
  }

  static func manifest(_ content: ArraySlice<UInt8>?) throws(SyncFailure) -> (object: JSONObject, counter: Int) {
    guard let content else {
      throw SyncFailure(
        .failed, .foreignBranch(missingFile: manifestPath))
    }
    let json = (try? JSON(parsing: Array(content))) ?? .null
    try checkVersion(json, path: manifestPath)
    guard let object = json.object, let counter = json["lastNumber"].int,
      (0..<TaskField.numberRange.upperBound / 2).contains(counter)
    else { throw damage(manifestPath, .noCounter) }
    return (object, counter)
  }

  /// Writes the changes as batch files with new, unique names, and returns the number of changes.
  static func writeBatches(
    _ changes: @escaping ChangeSource, _ write: (_ path: String, _ content: [UInt8]) throws -> Void
  ) throws
    -> Int
  {
    var body: [UInt8] = []
    var count: Int = 0
    var total: Int = 0
    func finishBatch() throws {
      let name = UUID().text
      let header = JSON.object(["format": .int(version), "changes": .int(count)]).line
      try write("\(batchFolder)/\(name.prefix(2))/\(name.dropFirst(2).prefix(2))/\(name).jsonl", header + body)
      total += count
      body = []
      count = 0
    }
    try changes { change in
      SealedLine.append(["change": change.json], to: &body)
      count += 1
      if body.count > batchBytes { try finishBatch() }
    }
    if count > 0 { try finishBatch() }
    return total
  }

  /// Passes each change of a batch file to `take`. If the file is damaged, it may throw after it has passed some on.
  static func read(batch content: ArraySlice<UInt8>, path: String, _ take: (Change) throws -> Void) throws {
    var rest = content
    func nextLine() -> ArraySlice<UInt8>? {
      guard let end = rest.firstIndex(of: 0x0A) else { return nil }
      defer { rest = rest[(end + 1)...] }
      return rest[..<end]
    }
    guard let firstLine = nextLine() else { throw damage(path, .cutShort) }
    let header = (try? JSON(parsing: Array(firstLine))) ?? .null
    try checkVersion(header, path: path)
    var count: Int = 0
    while let line = nextLine() {
      let change: Change
      do throws(FormatError) { change = try Change(json: SealedLine.open(line)["change"]) } catch {
        throw damage(path, .invalidLine(count + 2, reason: RemoteAddress.redacted(error.description)))
      }
      count += 1
      try take(change)
    }
    guard rest.isEmpty, header["changes"].int == count else { throw damage(path, .cutShort) }
  }

  private static func checkVersion(_ header: JSON, path: String) throws(SyncFailure) {
    guard let format = header["format"].int else { throw damage(path, .unreadableHeader) }
    guard format <= version else {
      throw SyncFailure(.newer, .newerFormat(format, supported: version))
    }
  }

  private static func damage(_ path: String, _ damage: SyncProblem.Damage) -> SyncFailure {
    SyncFailure(
      .failed,
      .damagedFile(path: path, damage)
    )
  }
}
