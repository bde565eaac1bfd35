/// Describes how a value becomes a JSON object. One description gives both the object and its JSON Schema.
package struct Shape<Source>: Sendable {
  package struct Member: Sendable {
    let name: String
    /// The JSON Schema `type`.
    let type: JSON
    let value: @Sendable (Source) -> JSON

    package init(_ name: String, type: JSON, value: @escaping @Sendable (Source) -> JSON) {
      self.name = name
      self.type = type
      self.value = value
    }

    package static func text(_ name: String, _ read: @escaping @Sendable (Source) -> String) -> Member {
      Member(name, type: "string") { .string(read($0)) }
    }

    package static func optionalText(_ name: String, _ read: @escaping @Sendable (Source) -> String?) -> Member {
      Member(name, type: ["string", "null"]) { JSON(read($0)) }
    }

    package static func integer(_ name: String, _ read: @escaping @Sendable (Source) -> Int) -> Member {
      Member(name, type: "integer") { .int(read($0)) }
    }

    package static func optionalInteger(_ name: String, _ read: @escaping @Sendable (Source) -> Int?) -> Member {
      Member(name, type: ["integer", "null"]) { JSON(read($0)) }
    }

    package static func flag(_ name: String, _ read: @escaping @Sendable (Source) -> Bool) -> Member {
      Member(name, type: "boolean") { .bool(read($0)) }
    }

    package static func array(_ name: String, _ read: @escaping @Sendable (Source) -> [JSON]) -> Member {
      Member(name, type: "array") { .array(read($0)) }
    }

    package static func object(_ name: String, _ read: @escaping @Sendable (Source) -> JSONObject) -> Member {
      Member(name, type: "object") { .object(read($0)) }
    }
  }

  private let members: [Member]
  private var isSparse: Bool = false

  package init(_ members: [Member]) { self.members = members }

  package var keys: [String] { members.map(\.name) }

  package var schema: JSON {
    let properties = members.map { ($0.name, JSON.object(["type": $0.type])) }
    return ["type": "object", "properties": .object(JSONObject(properties))]
  }

  package func object(_ source: Source) -> JSONObject {
    let all = members.map { ($0.name, $0.value(source)) }
    return JSONObject(isSparse ? all.filter { ![.null, [], [:]].contains($0.1) } : all)
  }

  package func json(_ source: Source) -> JSON { .object(object(source)) }

  /// Returns a function that writes the same bytes as `json` would, without building the object first.
  func writer() -> @Sendable (Source, inout [UInt8]) -> Void {
    guard !isSparse, !members.isEmpty else { return { json($0).write(to: &$1) } }
    let leads = members.enumerated().map {
      [UInt8(ascii: $0.offset == 0 ? "{" : ",")] + JSON.string($0.element.name).bytes + ":".utf8
    }
    let values = members.map(\.value)
    return { source, output in
      for index in leads.indices {
        output.append(contentsOf: leads[index])
        values[index](source).write(to: &output)
      }
      output.append(UInt8(ascii: "}"))
    }
  }

  /// This shape without the keys whose value is null or empty.
  package var sparse: Shape {
    var shape = self
    shape.isSparse = true
    return shape
  }

  /// Returns a shape for a larger value that contains this one, with further members at the end.
  package func extended<Whole>(from part: @escaping @Sendable (Whole) -> Source, with more: [Shape<Whole>.Member])
    -> Shape<Whole>
  {
    let inherited = members.map { member in
      Shape<Whole>.Member(member.name, type: member.type) { member.value(part($0)) }
    }
    return Shape<Whole>(inherited + more)
  }
}
