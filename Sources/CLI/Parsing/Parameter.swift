import TransitDomain

/// The typed handle of an operand or an option: a command declares its `form`, and reads its value through it.
struct Parameter<Value>: Sendable {
  let form: ParameterForm
  /// Gets the words that were given for it, or nil if it is absent.
  let read: @Sendable ([String]?, CommandLineReading) throws -> Value

  static func operand(_ type: ValueType<Value>) -> Parameter {
    Parameter(form: .operand(Operand(name: type.placeholder, values: type.values, isRequired: true))) {
      try type.read($0?.last ?? "", $1)
    }
  }

  static func optionalOperand<Given>(_ type: ValueType<Given>) -> Parameter where Value == Given? {
    Parameter(form: .operand(Operand(name: type.placeholder, values: type.values, isRequired: false))) { words, line in
      try words?.last.map { try type.read($0, line) }
    }
  }

  /// Any number of words. With an option to stand in for them, there must be at least one, or else that option.
  static func operands<Item>(_ type: ValueType<Item>, required: Bool = false, unless standIn: String? = nil)
    -> Parameter
  where Value == [Item] {
    let operand = Operand(
      name: type.placeholder, values: type.values, isRequired: required || standIn != nil, isVariadic: true,
      standIn: standIn)
    return Parameter(form: .operand(operand)) { words, line in try (words ?? []).map { try type.read($0, line) } }
  }

  static func flag(_ long: String, short: Character? = nil, help: String?) -> Parameter where Value == Bool {
    Parameter(form: .option(Option(long: long, short: short, help: help))) { words, _ in words != nil }
  }

  static func option<Given>(
    _ long: String, short: Character? = nil, _ type: ValueType<Given>, required: Bool = false, help: String?
  ) -> Parameter where Value == Given? {
    let option = Option(
      long: long, short: short, value: type.placeholder, values: type.values, isRequired: required, help: help)
    return Parameter(form: .option(option)) { words, line in try words?.last.map { try type.read($0, line) } }
  }

  static func repeated<Item>(
    _ long: String, short: Character? = nil, _ type: ValueType<Item>, required: Bool = false, help: String
  ) -> Parameter where Value == [Item] {
    let option = Option(
      long: long, short: short, value: type.placeholder, values: type.values, isRepeatable: true, isRequired: required,
      help: help)
    return Parameter(form: .option(option)) { words, line in try (words ?? []).map { try type.read($0, line) } }
  }

  func map<Other>(_ change: @escaping @Sendable (Value) throws -> Other) -> Parameter<Other> {
    Parameter<Other>(form: form) { try change(read($0, $1)) }
  }
}

extension Parameter {
  /// An option that may repeat, and takes a list of words with commas.
  static func words<Word: Vocabulary>(
    _ long: String, short: Character? = nil, placeholder: String? = nil, required: Bool = false, help: String
  ) -> Parameter where Value == Set<Word> {
    let word = ValueType<Word>.word
    let list = ValueType<[Word]>(placeholder: placeholder ?? word.placeholder, values: word.values) { text, _ in
      try text.split(separator: ",", omittingEmptySubsequences: false).map { try Word(reading: String($0)) }
    }
    return Parameter<[[Word]]>.repeated(long, short: short, list, required: required, help: help).map {
      Set($0.joined())
    }
  }

  /// An option that may repeat, and takes `KEY=VALUE`.
  static func pairs(_ long: String, short: Character? = nil, placeholder: String = "KEY=VALUE", help: String)
    -> Parameter
  where Value == [String: String] {
    let pair = ValueType<(String, String)>(placeholder: placeholder) { text, line in
      guard let equals = text.utf8.firstIndex(of: UInt8(ascii: "=")) else {
        throw line.error("\(text.quoted) is not KEY=VALUE.")
      }
      return (String(text[..<equals]), String(text[text.utf8.index(after: equals)...]))
    }
    return Parameter<[(String, String)]>.repeated(long, short: short, pair, help: help).map {
      Dictionary($0) { _, last in last }
    }
  }
}
