/// Something that setup puts in a client's file. An empty text stands for a missing file. The methods throw if they
/// cannot edit the text safely, and return it unchanged if there is nothing to do.
package protocol Setting {
  /// The setting as text that the user can paste into the file.
  var snippet: String { get }
  /// What a file with no settings holds.
  var emptyFile: String { get }

  func added(to text: String) throws -> String
  /// Removes only what setup wrote.
  func removed(from text: String) throws -> String
}
