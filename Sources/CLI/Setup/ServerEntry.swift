/// Edits Transit's entry in a client's configuration file. An empty text stands for a missing file. The methods throw
/// if they cannot edit the text safely.
protocol ServerEntry {
  /// The entry as text that the user can paste into the file.
  var snippet: String { get }

  func isPresent(in text: String) throws -> Bool
  func added(to text: String) throws -> String
  func removed(from text: String) throws -> String
}
