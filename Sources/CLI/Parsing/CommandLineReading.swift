import TransitDomain

/// A command line that does not fit the table.
package struct UsageError: Error {
  package let message: String
  let command: Command
}

/// The words of a command line, sorted into a command, its operands and its options.
package struct CommandLineReading {
  package private(set) var command: Command = .board
  package private(set) var operands: [String] = []
  private var options: [String: [String]] = [:]
  /// The option that the last word named, and that still lacks its value.
  private(set) var awaiting: Option?

  /// Reads what is there. `validate` says whether it is complete.
  package init(_ words: [String]) throws(UsageError) {
    var takesOptions = true
    for word in words {
      if let option = awaiting {
        try set(option, to: word)
      } else if takesOptions, word == "--" {
        takesOptions = false
      } else if takesOptions, word.hasPrefix("-"), word.count > 1, word.dropFirst().first != " ", !isQueryTerm(word) {
        try readOption(word)
      } else if operands.isEmpty, command.operands.isEmpty, let next = Command.at(command.path + [word]) {
        command = next
      } else {
        try readOperand(word)
      }
    }
  }

  package func validate() throws(UsageError) {
    if let awaiting { throw error("--\(awaiting.long) needs a value: \(awaiting.spelling).") }
    if let replaced = command.operands.first(where: isReplaced), operands.count > expectedOperands.count {
      throw error("Give either \(replaced.name) or --\(replaced.standIn ?? ""), not both.")
    }
    if let missing = expectedOperands.dropFirst(operands.count).first(where: \.isRequired) {
      throw error("\(missing.name) is missing.")
    }
    if let missing = command.options.first(where: { $0.isRequired && options[$0.long] == nil }) {
      throw error("\(missing.spelling) is missing.")
    }
    if has(Global.version), !command.path.isEmpty { throw error("You cannot use --version with a command.") }
  }

  subscript<Value>(parameter: Parameter<Value>) -> Value {
    get throws {
      assert(declares(parameter.form), "\(command.name) does not declare \(parameter.form)")
      return try parameter.read(words(for: parameter.form), self)
    }
  }

  func has<Value>(_ parameter: Parameter<Value>) -> Bool { words(for: parameter.form) != nil }

  func error(_ message: String) -> UsageError { UsageError(message: message, command: command) }

  /// The operands that the next word may be.
  var nextOperands: [Operand] {
    let expected = expectedOperands
    guard let variadic = expected.firstIndex(where: \.isVariadic), operands.count > variadic else {
      return Array(expected.dropFirst(operands.count).prefix(1))
    }
    return Array(expected[variadic...].prefix(2))
  }

  private var expectedOperands: [Operand] { command.operands.filter { !isReplaced($0) } }

  private func isReplaced(_ operand: Operand) -> Bool { operand.standIn.map { options[$0] != nil } ?? false }

  private func isQueryTerm(_ word: String) -> Bool {
    guard case .query = command.operands.first?.values else { return false }
    return QueryKey.isNegatedTerm(word)
  }

  func declares(_ form: ParameterForm) -> Bool {
    switch form {
    case .operand(let operand): command.operands.contains { $0.name == operand.name }
    case .option(let option): (command.options + Option.global).contains { $0.long == option.long }
    }
  }

  private func words(for form: ParameterForm) -> [String]? {
    switch form {
    case .option(let option): return options[option.long]
    case .operand(let operand):
      let expected = expectedOperands
      guard let index = expected.firstIndex(where: { $0.name == operand.name }) else { return nil }
      let surplus = expected.contains(where: \.isVariadic) ? max(0, operands.count - expected.count) : 0
      let start = expected[..<index].contains(where: \.isVariadic) ? index + surplus : index
      let words = operands.dropFirst(start).prefix(operand.isVariadic ? 1 + surplus : 1)
      return words.isEmpty ? nil : Array(words)
    }
  }

  private mutating func readOperand(_ word: String) throws(UsageError) {
    guard operands.count < command.operands.count || command.operands.contains(where: \.isVariadic) else {
      let names = command.children.compactMap(\.path.last)
      guard names.isEmpty else {
        let advice = FamiliarCommand.advice(for: command.path + [word]).map { " " + $0 } ?? word.suggestion(from: names)
        throw error("\(word.quoted) is not a command of \(command.name).\(advice)")
      }
      throw error("\(word.quoted) is an extra argument." + (operands.isEmpty ? "" : " Put text with spaces in quotes."))
    }
    operands.append(word)
  }

  private mutating func readOption(_ word: String) throws(UsageError) {
    let known = command.options + Option.global
    let isLong = word.hasPrefix("--")
    let name = isLong ? word.prefix { $0 != "=" } : word.prefix(2)
    guard let option = known.first(where: { isLong ? "--" + $0.long == name : $0.short == name.last }) else {
      let hint = String(isLong ? name : "-" + word).suggestion(
        from: known.filter { $0.help != nil }.map { "--" + $0.long })
      throw error(
        "Unknown option \(String(name).quoted).\(hint.isEmpty ? " Put -- before text that starts with a dash." : hint)")
    }
    let separatorLength = isLong ? 1 : 0
    let attached = name.count == word.count ? nil : String(word.dropFirst(name.count + separatorLength))
    switch (option.value, attached) {
    case (nil, nil): options[option.long] = []
    case (nil, _?): throw error("--\(option.long) takes no value.")
    case (_?, nil): awaiting = option
    case (_?, let value?): try set(option, to: value)
    }
  }

  private mutating func set(_ option: Option, to value: String) throws(UsageError) {
    guard option.isRepeatable || options[option.long] == nil else { throw error("--\(option.long) is given twice.") }
    options[option.long, default: []].append(value)
    awaiting = nil
  }
}
