import SystemKit
import TerminalKit

/// A bar on standard error, which appears once the work has taken a moment.
final class ProgressBar {
  private let label: String
  private let isWanted: Bool = File.standardError.isTerminal
  private var next: Deadline = Deadline(after: .milliseconds(200))
  private var isShown: Bool = false

  init(_ label: String) { self.label = label }

  func show(_ fraction: Double) {
    guard isWanted, next.hasPassed else { return }
    next = Deadline(after: .milliseconds(80))
    isShown = true
    let filled = Int(fraction * 20).clamped(below: 21)
    Console.writeError("\r\(label) [\(String(repeating: "#", count: filled).padded(to: 20))] \(Int(fraction * 100))%")
  }

  func finish() {
    if isShown { Console.writeError("\r" + String(repeating: " ", count: label.count + 28) + "\r") }
  }
}
