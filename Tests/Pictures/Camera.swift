import Glibc
import SystemKit
import TestSupport

/// Shows the board in an xterm, and photographs it with ImageMagick.
final class Camera {
  private static let background: String = "#16161e"
  private static let foreground: String = "#d5d6e0"

  let box: Sandbox
  let terminal: Terminal
  private let xterm: Int32

  init(_ box: Sandbox, _ command: String = "transit demo", width: Int, height: Int) throws {
    self.box = box
    // With a style on its window, tmux tells the board the background colour, as most terminals do.
    let style = "tmux set window-style 'bg=\(Self.background),fg=\(Self.foreground)'"
    terminal = try Terminal(box, style + "; export TERM=tmux-direct; " + command, width: width, height: height)
    let look = [
      "-fa", "DejaVu Sans Mono", "-fs", "10", "-b", "8", "-bw", "0", "-bg", Self.background, "-fg", Self.foreground,
    ]
    let attach = ["-e", "tmux", "-u", "-T", "RGB,strikethrough", "-S", try terminal.fact("socket_path"), "attach"]
    xterm = try ChildProcess(
      ["xterm", "-tn", "xterm-256color", "-geometry", "\(width)x\(height)+0+0"] + look + attach,
      environment: Environment.all.merging(["LANG": "C.UTF-8", "TMUX": ""]) { $1 }
    ).startDetached()
    try eventually("xterm to attach") { try terminal.fact("session_attached") == "1" }
    try terminal.see("q quit")
  }

  func take(_ path: String) throws {
    // Nothing tells when xterm has painted what tmux has sent.
    Deadline(after: .milliseconds(600)).sleep()
    try Self.run(["import", "-window", "root", "-trim", "+repage", "-strip", path])
  }

  func close() {
    kill(xterm, SIGKILL)
    _ = ChildProcess.reap(xterm, waiting: true)
  }

  static func run(_ command: [String]) throws { try ChildProcess(command).run(timeout: .seconds(300)).succeeded() }
}

/// The frames of an animation, each with the time for which it is shown.
struct Recording {
  private var camera: Camera
  private var frames: [String] = []

  init(_ camera: Camera) { self.camera = camera }

  mutating func cut(to next: () throws -> Camera) rethrows {
    camera.close()
    camera = try next()
  }

  mutating func hold(seconds: Double) throws {
    let path = "\(camera.box.root)/frame-\(frames.count).png"
    try camera.take(path)
    frames += ["-delay", "\(Int(seconds * 100))", path]
  }

  /// Presses keys, and adds a frame once the screen shows a text.
  mutating func press(_ keys: String..., until text: String, seconds: Double = 1.2) throws {
    for key in keys {
      try camera.terminal.press(key)
      // Without a pause, Esc and the next key would be read as one.
      Deadline(after: .milliseconds(200)).sleep()
    }
    try camera.terminal.see(text)
    try hold(seconds: seconds)
  }

  func save(_ path: String) throws {
    camera.close()
    try Camera.run(["convert", "-loop", "0"] + frames + ["+dither", "-layers", "Optimize", path])
  }
}
