import JSONKit
import SystemKit
import TransitDomain

/// Which inbox items the `notify` command has been given, and how it last failed.
struct NotifierState: Equatable {
  private struct Failure: Equatable {
    let command: String
    let status: Int
    let output: String
    /// The items that were waiting then.
    let items: Set<String>
  }

  private var sent: Set<String>
  private var failure: Failure?

  init(sent: [InboxItem]) { self.sent = Set(sent.map(\.key)) }

  /// Returns nil if there is no file yet, or if a power cut has left it unreadable.
  init?(path: String) throws {
    guard let bytes = try FileSystem.contents(of: path), let json = try? JSON(parsing: bytes) else { return nil }
    sent = Set(json["sent"].strings)
    guard let command = json["command"].string, let status = json["status"].int else { return }
    failure = Failure(
      command: command, status: status, output: json["output"].string ?? "", items: Set(json["waiting"].strings))
  }

  var problem: TransitError? { failure.map { .notifyFailed(status: $0.status, output: $0.output) } }

  func save(at path: String) throws {
    let json = JSON.sparse([
      "sent": .array(sent.sorted().map(JSON.string)), "command": JSON(failure?.command),
      "status": JSON(failure?.status),
      "output": JSON(failure?.output), "waiting": .array(failure?.items.sorted().map(JSON.string) ?? []),
    ])
    try FileSystem.replace(path, durably: false) { try $0.write(json.line) }
  }

  /// Forgets the items that have left the inbox. An agent that stays stalled for another reason is no news.
  /// - Parameter tasks: Those that are out of the inbox only while Transit works on them.
  mutating func follow(_ items: [InboxItem], keepingThoseOf tasks: [UUID]) {
    let stillStalled = items.filter { item in
      let others = Need.allCases.filter { $0.isStalled && item.need.isStalled && $0 != item.need }
      return others.contains { need in sent.contains { $0.hasPrefix("\(item.listed.task.id.text) \(need.rawValue) ") } }
    }
    let keys = Set(items.map(\.key))
    sent = sent.filter { key in keys.contains(key) || tasks.contains { key.hasPrefix($0.text) } }.union(
      stillStalled.map(\.key))
  }

  /// Returns the items to send now. After a failure, they wait until another item arrives or the command changes.
  func due(among items: [InboxItem], with command: String) -> [InboxItem] {
    let unsent = items.filter { !sent.contains($0.key) }
    guard let failure, failure.command == command else { return unsent }
    return failure.items.isSuperset(of: unsent.map(\.key)) ? [] : unsent
  }

  mutating func record(_ item: InboxItem, among items: [InboxItem], command: String, status: Int, output: String) {
    guard status != 0 else {
      sent.insert(item.key)
      failure = nil
      return
    }
    let lastLine = String((output.lines.last ?? "").prefix(200))
    failure = Failure(command: command, status: status, output: lastLine, items: Set(items.map(\.key)))
  }
}

extension InboxItem {
  /// A text that stays the same while the item is in the inbox, and is different for the task's next item.
  var key: String { "\(listed.task.id.text) \(need.rawValue) \(occasion ?? "")" }
}
