import JSONKit
import TransitDomain

/// The hooks with which a client tells `transit hook` what its agent does.
package struct Hooks: JSONSetting {
  /// One hook for one of the client's events.
  package struct Event: Sendable {
    let name: String
    let options: JSONObject
    /// What follows `transit hook`. It tells two hooks of one event apart.
    private let flags: String

    init(_ name: String, _ options: JSONObject = [:], flags: String = "") {
      self.name = name
      self.options = options
      self.flags = flags
    }

    fileprivate func hook(running command: String) -> JSON {
      .object(["type": "command", "command": .string(command + flags)] + options)
    }

    fileprivate func isRun(by hook: JSON) -> Bool {
      hook["command"].string.map { $0.hasSuffix(flags) && ServerCommand.isHook(String($0.dropLast(flags.count))) }
        ?? false
    }

    /// Returns the positions of the groups that hold only what setup writes, for any data folder.
    fileprivate func ownIndices(in groups: [JSON]) -> [Int] {
      groups.indices.filter { index in
        guard groups[index].object?.keys == ["hooks"], let hooks = groups[index]["hooks"].array, hooks.count == 1,
          isRun(by: hooks[0])
        else { return false }
        return hooks[0].isPart(of: .object(["type": "command", "command": hooks[0]["command"]] + options))
      }
    }
  }

  private let events: [Event]
  private let command: String

  package init(events: [Event], command: String) {
    self.events = events
    self.command = command
  }

  package var snippet: String {
    let lines = events.map(\.name).withoutRepeats.map { name in
      "  \"\(name)\": "
        + JSON.array(events.filter { $0.name == name }.map { ["hooks": [$0.hook(running: command)]] }).text
    }
    return "{\"hooks\": {\n" + lines.joined(separator: ",\n") + "\n}}"
  }

  /// New hooks go after the user's, because Codex remembers its trust in a hook by the hook's position.
  package func added(to text: String) throws -> String {
    // A new event becomes the first member of its object.
    try events.reversed().reduce(text) { text, event in
      let path = ["hooks", event.name]
      let groups = try json(in: text)["hooks"][event.name].array ?? []
      let own = event.ownIndices(in: groups)
      let others = groups.indices.filter { !own.contains($0) }.flatMap { groups[$0]["hooks"].array ?? [] }
      let hook = event.hook(running: command)
      let isCurrent = own.count == 1 && hook.isPart(of: groups[own[0]]["hooks"].array?.first ?? .null)
      guard !others.contains(where: event.isRun), !isCurrent else { return text }
      return try editing(text) {
        try $0.append([["hooks": [hook]]], toArrayAt: path)
        try $0.remove(own, fromArrayAt: path)
      }
    }
  }

  package func removed(from text: String) throws -> String {
    try events.reduce(text) { text, event in
      let own = try event.ownIndices(in: json(in: text)["hooks"][event.name].array ?? [])
      return own.isEmpty ? text : try editing(text) { try $0.remove(own, fromArrayAt: ["hooks", event.name]) }
    }
  }
}
