import JSONKit
import SystemKit
import TransitDomain

/// The settings on disk. Keys that this version does not know are kept.
package struct SettingsFile: Sendable {
  private static let format: Int = 1

  private let places: Places
  private let whileWaiting: LockWait.Handler

  package init(of store: Store) {
    places = store.places
    whileWaiting = store.whileWaiting
  }

  package func load() throws(TransitError) -> Settings {
    do { return try decode(stored()) } catch { throw TransitError(fromStore: error) }
  }

  package func update(_ change: (inout Settings) -> Void) throws(TransitError) {
    do {
      try FileLock.holding(.exclusive, onFolder: places.configuration, whileWaiting: whileWaiting) {
        var object = try stored()
        let before = try decode(object)
        var settings = before
        change(&settings)
        guard settings != before else { return }
        object["format"] = .int(Self.format)
        object["theme"] = JSON(settings.theme)
        object["lastProject"] = JSON(settings.lastProject?.text)
        object["remote"] = JSON(settings.remote)
        object["syncEnabled"] = .bool(settings.syncEnabled)
        object["lastLook"] = settings.lastLook.map { .string($0.preciseText) }
        let checkouts = settings.checkouts.sorted { $0.key < $1.key }.map { ($0.key.text, JSON.string($0.value)) }
        object["checkouts"] = checkouts.isEmpty ? nil : .object(JSONObject(checkouts))
        try FileSystem.replace(places.settings, with: JSON.object(object).line)
      }
    } catch {
      throw TransitError(fromStore: error)
    }
  }

  /// Moves a damaged file out of the way, and returns where it went. Nil if the file is sound.
  package func setAsideIfDamaged(at now: Timestamp) throws -> String? {
    do { _ = try decode(stored()) } catch StoreFault.damaged {
      let copy = "\(places.settings).damaged-\(now.milliseconds)"
      try FileSystem.move(places.settings, to: copy)
      return copy
    }
    return nil
  }

  private func stored() throws -> JSONObject {
    guard let bytes = try FileSystem.contents(of: places.settings) else { return [:] }
    let json: JSON
    do { json = try JSON(parsing: bytes) } catch { throw damage(error.description) }
    guard let object = json.object else { throw damage("it is not a JSON object") }
    if let format = json["format"].int, format > Self.format {
      throw StoreFault.newerFormat(path: places.settings, format: format)
    }
    return object
  }

  private func decode(_ object: JSONObject) throws -> Settings {
    func value<Value>(_ key: String, _ read: (JSON) -> Value?) throws -> Value? {
      guard let json = object[key], !json.isNull else { return nil }
      do { return try required(read(json), key) } catch { throw damage(error.description) }
    }
    var settings = Settings()
    settings.theme = try value("theme", \.string)
    settings.lastProject = try value("lastProject", \.uuid)
    settings.remote = try value("remote", \.string)
    settings.syncEnabled = try value("syncEnabled", \.bool) ?? true
    settings.lastLook = try value("lastLook", \.timestamp)
    for (key, path) in try value("checkouts", \.object)?.members ?? [] {
      if let id = UUID(text: key) { settings.checkouts[id] = path.string }
    }
    return settings
  }

  private func damage(_ reason: String) -> StoreFault { .damaged(path: places.settings, line: nil, reason: reason) }
}
