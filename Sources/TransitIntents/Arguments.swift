import JSONKit
import TransitCore
import TransitServices

/// The one strict reader of intent input. Once it exists, every key is known and every value has its declared kind.
struct Arguments {
  private var values: [String: JSON] = [:]

  init(_ input: JSON, declared: [Argument]) throws(TransitError) {
    try read(input, declared: declared, called: "The input")
    if let task = values["task"] {
      try read(task, declared: Argument.taskKeys, called: "\"task\"")
      guard Argument.taskKeys.contains(where: { values[$0.name] != nil }) else {
        throw .invalid("\"task\" names no task. Expected \"displayId\" or \"taskId\" inside it.")
      }
    }
    if let missing = declared.first(where: { $0.isRequired && values[$0.name] == nil }) {
      throw .invalid("\(missing.name.quoted) is missing. Expected \(missing.expectation)\(missing.choices).")
    }
  }

  func text(_ name: String) -> String? { values[name]?.string }
  func integer(_ name: String) -> Int? { values[name]?.int }
  func uuid(_ name: String) -> UUID? { values[name]?.uuid }
  func flag(_ name: String) -> Bool { values[name]?.bool ?? false }

  func word<Word: Vocabulary>(_ name: String) -> Word? { text(name).flatMap(Word.init(spelled:)) }

  func words<Word: Vocabulary>(_ name: String) -> [Word] {
    (values[name].map { $0.array ?? [$0] } ?? []).compactMap { $0.string.flatMap(Word.init(spelled:)) }
  }

  func pairs(_ name: String) -> [String: String?] {
    Dictionary((values[name]?.object?.members ?? []).map { ($0.key, $0.value.string) }) { first, _ in first }
  }

  var project: ProjectReference? { uuid("projectId").map { .id($0) } ?? text("project").map { .name($0) } }

  /// The task that the input names, if it names one. Given both ids, they must agree.
  func task(in tasks: TaskService) throws(TransitError) -> TaskReference? {
    guard let id = uuid("taskId") else { return integer("displayId").map { .number($0) } }
    if let number = integer("displayId"), try tasks.detail(.id(id)).task.summary.number != number {
      throw .invalid("\"displayId\" \(number) and \"taskId\" \(id.text.quoted) name different tasks. Give one of them.")
    }
    return .id(id)
  }

  private mutating func read(_ input: JSON, declared: [Argument], called label: String) throws(TransitError) {
    guard let object = input.object else { throw .invalid("\(label) is \(Self.shown(input)). Expected a JSON object.") }
    if let key = object.repeatedKey { throw .invalid("The key \(key.quoted) is given twice.") }
    for (key, value) in object.members {
      guard let argument = declared.first(where: { $0.name == key }) else {
        let names = declared.map(\.name)
        throw .invalid(
          "Unknown key \(key.quoted). Expected: \(names.joined(separator: ", ")).\(key.suggestion(from: names))")
      }
      guard !value.isNull else { continue }
      try Self.check(value, against: argument)
      guard values.updateValue(value, forKey: key) ?? value == value else {
        throw .invalid("\(key.quoted) has one value in \"task\" and another beside it.")
      }
    }
  }

  private static func check(_ value: JSON, against argument: Argument) throws(TransitError) {
    func require(_ holds: Bool) throws(TransitError) {
      guard !holds else { return }
      let number = argument.name == "displayId" ? value.string.flatMap { Int($0.drop { !$0.isNumber }) } : nil
      let advice = number.map { " Did you mean \($0)?" } ?? ""
      throw .invalid("\(argument.name.quoted) is \(shown(value)). Expected \(argument.expectation).\(advice)")
    }
    func requireWords<Word: Vocabulary>(_: Word.Type, many: Bool) throws(TransitError) {
      let items = (many ? value.array : nil) ?? [value]
      try require(!items.isEmpty && items.allSatisfy { $0.string != nil })
      for text in items.compactMap(\.string) { _ = try Word(reading: text) }
    }
    switch argument.kind {
    case .text: try require(value.string != nil)
    case .integer(let minimum): try require(value.int.map { $0 >= minimum } ?? false)
    case .flag: try require(value.bool != nil)
    case .uuid: try require(value.uuid != nil)
    case .task: try require(value.object != nil)
    case .status: try requireWords(Status.self, many: false)
    case .statuses: try requireWords(Status.self, many: true)
    case .type: try requireWords(TaskType.self, many: false)
    case .types: try requireWords(TaskType.self, many: true)
    case .pairs(let removable):
      try require(value.object != nil)
      if let key = value.object?.repeatedKey {
        throw .invalid("The \(argument.name) key \(key.quoted) is given twice.")
      }
      for (key, item) in value.object?.members ?? [] where item.string == nil && !(removable && item.isNull) {
        throw .invalid("The \(argument.name) value of \(key.quoted) is \(shown(item)). Expected a string.")
      }
    }
  }

  private static func shown(_ value: JSON) -> String {
    let text = value.text
    return text.count > 80 ? text.prefix(80) + "…" : text
  }
}
