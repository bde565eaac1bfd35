import JSONKit

/// A tool call that an agent's client wants the user to allow. It never leaves the agent's machine.
package struct PermissionRequest: Equatable, Sendable {
  /// The most bytes of a request that Transit shows. A longer one cannot be allowed from the board.
  package static let sizeLimit: Int = 64 << 10

  /// The name of the request's file, which is different for every request.
  package let id: String
  package let tool: String
  /// Every argument of the call. Each character that would not show has a visible stand-in.
  package let text: String
  package let isWhole: Bool
  /// False if the client takes an answer only in its own terminal.
  package let takesAnswer: Bool
  package let asked: Timestamp

  package init(id: String, tool: String, input: JSON, takesAnswer: Bool, asked: Timestamp) {
    let arguments = input.object?.members.map { "\($0.key): \($0.value.string ?? $0.value.text)" } ?? [input.text]
    let bytes = Array(arguments.joined(separator: "\n").utf8)
    let lines = bytes.prefix(Self.sizeLimit).split(separator: 0x0A, omittingEmptySubsequences: false)
    self.id = id
    self.tool = VisibleText(Array(tool.utf8).prefix(200)).text
    self.takesAnswer = takesAnswer
    self.asked = asked
    text = lines.map { VisibleText($0).text }.joined(separator: "\n")
    isWhole = bytes.count <= Self.sizeLimit
  }

  package init?(id: String, json: JSON) {
    guard let tool = json["tool"].string, let text = json["text"].string, let asked = json["asked"].timestamp else {
      return nil
    }
    self.id = id
    self.tool = tool
    self.text = text
    self.asked = asked
    isWhole = json["whole"] == true
    takesAnswer = json["takesAnswer"] == true
  }

  package var json: JSON {
    [
      "tool": .string(tool), "text": .string(text), "whole": .bool(isWhole), "takesAnswer": .bool(takesAnswer),
      "asked": .string(asked.preciseText),
    ]
  }
}
