/// A closure to run on a view later, for example with the result of its request or the answer to its question.
struct Message: Sendable {
  let deliver: @Sendable (inout any View, Context) -> [Directive]
}

extension View {
  static func message(_ body: @escaping @Sendable (inout Self, Context) -> [Directive]) -> Message {
    Message { receiver, context in
      guard var view = receiver as? Self else { preconditionFailure("A message for \(Self.self) went to \(receiver)") }
      defer { receiver = view }
      return body(&view, context)
    }
  }

  /// Returns a directive that runs `body` on every open view of this type. It does nothing if none is open.
  static func broadcast(_ body: @escaping @Sendable (inout Self, Context) -> [Directive]) -> Directive {
    let typed = message(body)
    let filtered = Message { receiver, context in
      guard receiver is Self else { return [] }
      return typed.deliver(&receiver, context)
    }
    return .broadcast(filtered)
  }
}
