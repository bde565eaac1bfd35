import TransitDomain

/// Something that the user should know about an import that succeeded.
package struct ImportNote: Equatable {
  package let text: String
  /// How to get a different result, if there is a way.
  let remedy: Remedy?

  init(_ text: String, remedy: Remedy?) {
    self.text = text
    self.remedy = remedy
  }

  /// Returns the text, followed by the remedy as a front end words it.
  package func text(advising advice: (Remedy) -> String) -> String {
    remedy.map { text + " " + advice($0) } ?? text
  }
}
