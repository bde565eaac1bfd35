import JSONKit
import TransitDomain

/// The hooks with which a client tells `transit hook` what its agent does.
package struct Hooks: JSONSetting {
  /// Each event's name, with the options of its hook.
  package typealias Events = [(name: String, options: JSONObject)]

  private let events: Events
  private let command: String

  package init(events: Events, command: String) {
    self.events = events
    self.command = command
  }

  package var snippet: String {
    let lines = events.map { "  \"\($0.name)\": [\(Self.group(running: command, $0.options).text)]" }
    return "{\"hooks\": {\n" + lines.joined(separator: ",\n") + "\n}}"
  }

  /// New hooks go after the user's, because Codex remembers its trust in a hook by the hook's position.
  package func added(to text: String) throws -> String {
    // A new event becomes the first member of its object.
    try events.reversed().reduce(text) { text, event in
      let path = ["hooks", event.name]
      let groups = try json(in: text)["hooks"][event.name].array ?? []
      let own = Self.ownIndices(in: groups, event.options)
      let others = groups.indices.filter { !own.contains($0) }.flatMap { Self.commands(in: groups[$0]) }
      let isCurrent =
        own.count == 1
        && JSON.object(["command": .string(command)] + event.options).isPart(
          of: groups[own[0]]["hooks"].array?.first ?? .null)
      guard !others.contains(where: ServerCommand.isHook), !isCurrent else { return text }
      return try editing(text) {
        try $0.append([Self.group(running: command, event.options)], toArrayAt: path)
        try $0.remove(own, fromArrayAt: path)
      }
    }
  }

  package func removed(from text: String) throws -> String {
    try events.reduce(text) { text, event in
      let own = try Self.ownIndices(in: json(in: text)["hooks"][event.name].array ?? [], event.options)
      return own.isEmpty ? text : try editing(text) { try $0.remove(own, fromArrayAt: ["hooks", event.name]) }
    }
  }

  private static func group(running command: String, _ options: JSONObject) -> JSON {
    ["hooks": [.object(["type": "command", "command": .string(command)] + options)]]
  }

  private static func commands(in group: JSON) -> [String] {
    group["hooks"].array?.compactMap { $0["command"].string } ?? []
  }

  /// Returns the positions of the groups that hold only what setup writes, for any data folder.
  private static func ownIndices(in groups: [JSON], _ options: JSONObject) -> [Int] {
    groups.indices.filter { index in
      guard groups[index].object?.keys == ["hooks"], let hooks = groups[index]["hooks"].array, hooks.count == 1,
        let command = hooks[0]["command"].string, ServerCommand.isHook(command)
      else { return false }
      return hooks[0].isPart(of: .object(["type": "command", "command": .string(command)] + options))
    }
  }
}
