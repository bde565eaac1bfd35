import JSONKit
import SystemKit
import TransitDomain

/// The files through which a hook shows a request for permission, and the board answers it.
///
/// A request is one file, named `HANDLE.ASKER.CALL.RANDOM.STATE`. The hook holds a lock on it, so a request whose hook
/// has died is never shown. Each step renames the file, which is why only the first answer can succeed.
package struct RequestFiles: Sendable {
  package enum State: String, CaseIterable, Sendable {
    /// The request is not shown yet, because the client may still allow it by itself.
    case new
    case open, allowed, denied
  }

  private let folder: String

  package init(in places: Places) { folder = places.agents }

  /// Returns a new id for a request.
  /// - Parameters:
  ///   - asker: Tells the conversation's main agent and its subagents apart.
  ///   - call: Tells this tool call from the asker's other ones.
  package static func newID(handle: String, asker: String, call: String) -> String {
    prefix(handle: handle, asker: asker, call: call) + UUID().shortText
  }

  /// Writes a request in the state `new`. It counts for as long as the returned file stays open.
  package func create(_ request: PermissionRequest) throws -> File {
    let file = try File(path(request.id, .new), .replace)
    try FileLock(on: file).acquire(.exclusive, within: .seconds(1))
    try file.write(request.json.line)
    return file
  }

  /// Returns a request's state, or nil if it has been withdrawn.
  package func state(of id: String) -> State? { State.allCases.first { FileSystem.exists(path(id, $0)) } }

  /// Moves a request to its next state. Returns false if it is no longer in the expected one.
  package func move(_ id: String, from old: State, to new: State) throws -> Bool {
    do { try FileSystem.move(path(id, old), to: path(id, new)) } catch {
      guard FileSystem.exists(path(id, old)) else { return false }
      throw error
    }
    return true
  }

  package func remove(_ id: String) throws {
    for state in State.allCases { try FileSystem.remove(path(id, state)) }
  }

  /// Withdraws the requests of a claim. Given an asker or a call, it withdraws only those that match.
  package func withdraw(handle: String, asker: String?, call: String? = nil) throws {
    let prefix = Self.prefix(handle: handle, asker: asker, call: call)
    for name in try FileSystem.names(in: folder) where name.hasPrefix(prefix) && Self.state(ofFile: name) != nil {
      try FileSystem.remove(folder + "/" + name)
    }
  }

  /// Withdraws those of an asker's requests that are already shown.
  package func withdrawOpen(handle: String, asker: String) throws {
    let prefix = Self.prefix(handle: handle, asker: asker, call: nil)
    for name in try FileSystem.names(in: folder) where name.hasPrefix(prefix) && Self.state(ofFile: name) == .open {
      try FileSystem.remove(folder + "/" + name)
    }
  }

  /// Returns the oldest request of a claim whose hook still waits for an answer.
  package func oldestOpen(of handle: String) -> PermissionRequest? {
    let names = ((try? FileSystem.names(in: folder)) ?? []).filter {
      $0.hasPrefix(handle + ".") && Self.state(ofFile: $0) == .open
    }
    // A file can be answered or withdrawn at any moment, so one that cannot be read is simply not open.
    let requests = names.compactMap { name -> PermissionRequest? in
      guard let file = try? File(folder + "/" + name), (try? FileLock(on: file).attempt(.shared)) == false,
        let json = try? JSON(parsing: file.readToEnd())
      else { return nil }
      return PermissionRequest(id: String(name.dropLast(State.open.rawValue.count + 1)), json: json)
    }
    return requests.min { ($0.asked, $0.id) < ($1.asked, $1.id) }
  }

  private static func prefix(handle: String, asker: String?, call: String?) -> String {
    let digests = [asker, call].compactMap { $0 }.map { UUID(naming: $0).shortText }
    return ([handle] + digests).joined(separator: ".") + "."
  }

  private static func state(ofFile name: String) -> State? {
    let parts = name.split(separator: ".")
    return parts.count == 5 ? State(rawValue: String(parts[4])) : nil
  }

  private func path(_ id: String, _ state: State) -> String { "\(folder)/\(id).\(state.rawValue)" }
}
