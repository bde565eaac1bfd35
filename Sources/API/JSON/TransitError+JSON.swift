import JSONKit
import TransitDomain

extension TransitError {
  package func json(advising advice: (Remedy) -> String) -> JSON {
    ["error": .string(code.rawValue), "hint": .string(hint(advising: advice))]
  }
}
