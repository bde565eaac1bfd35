import SystemKit
import TransitDomain

/// Edits text in the user's editor. Precondition: the board has released the terminal.
enum ExternalEditor {
  static func edit(_ text: String) throws -> String {
    let editor = Environment["VISUAL"] ?? Environment["EDITOR"] ?? "vi"
    return try FileSystem.withTemporaryDirectory(named: "transit") { folder in
      let path = folder + "/description.md"
      try File(path, .replace).write(text)
      // The variable may hold options, so a shell runs it. The text is only ever passed in the file.
      let status = try ChildProcess(["sh", "-c", editor + #" "$1""#, "sh", path]).runInForeground()
      guard status == 0 else {
        throw TransitError.programFailed(name: editor, status: status)
      }
      let edited = String(decoding: try FileSystem.contents(of: path) ?? [], as: UTF8.self)
      // Editors add a final newline, which should not count as a change.
      return edited.last?.isNewline == true && text.last?.isNewline != true ? String(edited.dropLast()) : edited
    }
  }
}
