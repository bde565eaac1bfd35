/// What is wrong with the shape of a call: the JSON of an intent, or the bytes of a command line.
package enum ArgumentProblem: Equatable, Sendable {
  case argumentNotUTF8
  case standardInputNotUTF8
  case notJSON(reason: String)
  case noSuchIntent(String, known: [String])
  /// The key is nil for the input as a whole.
  case notAnObject(key: String?, given: String)
  case unknownKey(String, known: [String])
  case repeatedKey(String)
  case missingKey(String, expected: String)
  case wrongValue(key: String, given: String, expected: String, meant: Int?)
  case repeatedPairKey(String, in: String)
  case wrongPairValue(key: String, in: String, given: String)
  case notACursor(String)
  case missingTask
  case nestedTaskWithoutID
  case nestedTaskDisagrees(key: String)
  case taskIDsDisagree(number: Int, id: UUID)
  case missingProject
  case nothingToChange(expected: [String])
}
