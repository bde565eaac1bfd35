import SystemKit
import TransitDomain

/// Edits text in the person's own editor. The caller has given the terminal back.
enum ExternalEditor {
  static func edit(_ text: String) throws -> String {
    let editor = Environment["VISUAL"] ?? Environment["EDITOR"] ?? "vi"
    return try FileSystem.withTemporaryDirectory(named: "transit") { folder in
      let path = folder + "/description.md"
      try File(path, .replace).write(text)
      // The variable is the person's own command and may hold options. The text only ever travels in the file.
      let status = try ChildProcess(["sh", "-c", editor + #" "$1""#, "sh", path]).runInForeground()
      guard status == 0 else {
        throw TransitError.programFailed(name: editor, status: status)
      }
      let edited = String(decoding: try FileSystem.contents(of: path) ?? [], as: UTF8.self)
      // Editors end the last line, which is no change to the text.
      return edited.last?.isNewline == true && text.last?.isNewline != true ? String(edited.dropLast()) : edited
    }
  }
}
