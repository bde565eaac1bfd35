/// Marks how much of a task's conversation an agent has received.
///
/// Transit records a message as heard when it answers a call, but the client may drop that answer. An agent that passes
/// the cursor from the last answer that it did get is given everything since, even what was recorded as heard.
package struct ReplyCursor: Equatable, Sendable {
  /// The task's clock at the time of that answer.
  let clock: Int

  package init(clock: Int) { self.clock = clock }

  package init(reading text: String) throws(TransitError) {
    guard let clock = Int(text.prefix { $0 != "-" }, radix: 36), text.contains("-") else {
      throw .badArgument(.notACursor(text))
    }
    self.clock = clock
  }

  /// Returns the cursor as text. The text differs each time, because some clients stop an agent that repeats a call.
  package func newText() -> String { String(clock, radix: 36) + "-" + UUID().shortText.prefix(6) }
}
