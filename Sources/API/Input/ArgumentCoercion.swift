import JSONKit
import TransitDomain

// Corrects common mistakes that MCP clients and models make in arguments, before `Input` validates them.
extension Argument {
  /// Converts a value to the declared type where the meaning is clear, such as `"42"` to `42`. Returns null for an
  /// empty value that should count as absent.
  func coerced(_ value: JSON) -> JSON {
    let meant = Self.reading(value, as: .object(valueSchema), takesLabel: name == TaskKeys.displayID.argument.name)
    let isEmpty = meant == "" || meant == [] || (meant == 0 && name == TaskKeys.displayID.argument.name)
    if isEmpty, !isRequired, !keepsEmpty, name != AfterKey.tasks.argument.name || meant != [] { return .null }
    let isBareID = name == TaskKeys.nested.argument.name && meant.object == nil && meant.array == nil
    guard isBareID else { return meant }
    return meant.uuid == nil ? ["displayId": meant] : ["taskId": meant]
  }

  private static func reading(_ value: JSON, as schema: JSON, takesLabel: Bool = false) -> JSON {
    switch schema["type"].string {
    case "string": return value
    case "boolean": return value.string.flatMap { Bool($0.lowercased()) }.map(JSON.bool) ?? value
    case "integer":
      var text = (value.string ?? value.text).trimmed[...]
      if takesLabel, text.uppercased().hasPrefix("T-") { text = text.dropFirst(2) }
      guard text.allSatisfy({ $0.isNumber || $0 == "." }) else { return value }
      return Double(text).flatMap { Int(exactly: $0) }.map(JSON.int) ?? value
    default:
      let unpacked = value.string.flatMap { try? JSON(parsing: Array($0.utf8)) }
      let whole = unpacked.flatMap { $0.array != nil || $0.object != nil ? $0 : nil } ?? value
      guard let items = whole.array, schema["items"]["type"] == "integer" else { return whole }
      return .array(items.map { reading($0, as: schema["items"]) })
    }
  }
}
