import TransitDomain

/// What a value may be, as far as completion can help.
enum Completable: Sendable {
  case free, path, project, task, query
  case names(NamesInUse.Kind)
  case words(@Sendable () -> [String])
}

struct Operand: Sendable {
  let name: String
  let values: Completable
  let isRequired: Bool
  /// Whether it takes all the words that the other operands leave.
  var isVariadic: Bool = false
  /// The option that stands in for it.
  var standIn: String?

  var usage: String {
    let core = name + (isVariadic ? "..." : "")
    return isRequired ? core : "[\(core)]"
  }
}

struct Option: Sendable {
  let long: String
  let short: Character?
  /// The placeholder for its value. Nil for a flag.
  var value: String?
  var values: Completable = .free
  var isRepeatable: Bool = false
  var isRequired: Bool = false
  /// Nil for an option that only Transit itself passes.
  let help: String?

  static let global: [Option] = [Global.json.form, Global.home.form, Global.help.form].compactMap(\.option)

  /// `-p, --project PROJECT`.
  var spelling: String { (short.map { "-\($0), " } ?? "") + "--" + long + placeholder }

  /// `[-p PROJECT]`.
  var usage: String {
    let core = (short.map { "-\($0)" } ?? "--" + long) + placeholder
    return (isRequired ? core : "[\(core)]") + (isRepeatable ? "..." : "")
  }

  private var placeholder: String { value.map { " " + $0 } ?? "" }
}

/// How a parameter is written on the command line.
enum ParameterForm: Sendable {
  case operand(Operand)
  case option(Option)

  var operand: Operand? {
    guard case .operand(let operand) = self else { return nil }
    return operand
  }

  var option: Option? {
    guard case .option(let option) = self else { return nil }
    return option
  }
}

/// The options that the program itself acts on.
enum Global {
  static let json: Parameter<Bool> = .flag("json", help: "print the result or the error as JSON")
  static let home: Parameter<String?> = .option("home", .path("DIR"), help: "keep data and settings in DIR")
  static let help: Parameter<Bool> = .flag("help", short: "h", help: "show help")
  static let version: Parameter<Bool> = .flag("version", help: "print the version")
}
