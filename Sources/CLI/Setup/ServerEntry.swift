/// Transit's entry in a client's file. An empty text stands for no file, and whatever is in doubt throws.
protocol ServerEntry {
  /// For the person to paste.
  var snippet: String { get }

  func isPresent(in text: String) throws -> Bool
  func added(to text: String) throws -> String
  func removed(from text: String) throws -> String
}
