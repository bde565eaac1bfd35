import JSONKit
import TransitCore

extension TransitError {
  package func json(advising advice: (Remedy) -> String) -> JSON {
    ["error": .string(code.rawValue), "hint": .string(hint(advising: advice))]
  }
}
