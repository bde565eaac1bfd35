import Glibc

nonisolated(unsafe) private var signalPipe: Int32 = -1
nonisolated(unsafe) private var crashOutput: UnsafeMutableBufferPointer<UInt8> = .init(start: nil, count: 0)
nonisolated(unsafe) private var lastTerminalMode: termios = termios()

/// Turns signals into bytes on a pipe, so that a `poll` loop handles them in order. One exists per process.
package final class Signals {
  package enum Signal: CaseIterable {
    case interrupt, quit, terminate, hangUp, resize, suspend, resume

    /// Whether it asks the process to end.
    package var ends: Bool { [.interrupt, .quit, .terminate, .hangUp].contains(self) }

    var number: Int32 {
      switch self {
      case .interrupt: SIGINT
      case .quit: SIGQUIT
      case .terminate: SIGTERM
      case .hangUp: SIGHUP
      case .resize: SIGWINCH
      case .suspend: SIGTSTP
      case .resume: SIGCONT
      }
    }
  }

  package let file: File
  private let writer: File

  package init() throws(SystemError) {
    (file, writer) = try File.pipe()
    file.makeNonBlocking()
    writer.makeNonBlocking()
    signalPipe = writer.descriptor
    for signal in Signal.allCases { Self.forward(signal.number) }
  }

  deinit {
    for each in Signal.allCases { signal(each.number, SIG_DFL) }
  }

  package func take() -> [Signal] {
    ((try? file.read(upTo: 256)) ?? []).compactMap { byte in Signal.allCases.first { $0.number == Int32(byte) } }
  }

  /// Suspends the job as the shell expects after `C-z`, and returns after `fg`.
  package func stopUntilContinued() { _ = allowingStops { kill(0, SIGTSTP) } }

  /// Lets `C-z` suspend this process at once while `body` runs, which is needed while a child has the terminal.
  package func allowingStops<Value>(_ body: () throws -> Value) rethrows -> Value {
    try JobControl.allowingSuspension {
      signal(SIGTSTP, SIG_DFL)
      defer { Self.forward(SIGTSTP) }
      return try body()
    }
  }

  /// Makes a write to a closed pipe or past a file size limit fail, instead of killing the process. It also resets
  /// SIGCHLD: if the parent had ignored that signal, the exit statuses of children would be lost.
  package static func reportFailuresAsErrors() {
    signal(SIGCHLD, SIG_DFL)
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)
  }

  /// Lets `C-c` and similar keys reach only the child that has the terminal.
  package static func ignoreKeyboard() {
    for number in [SIGINT, SIGQUIT, SIGTSTP] { signal(number, SIG_IGN) }
  }

  package static func rememberTerminalMode() { tcgetattr(0, &lastTerminalMode) }

  /// If the process crashes, writes `bytes` to the terminal and puts the remembered mode back.
  package static func restoreTerminalOnCrash(writing bytes: [UInt8]) {
    crashOutput = .allocate(capacity: bytes.count)
    _ = crashOutput.initialize(from: bytes)
    var stack = stack_t(ss_sp: malloc(1 << 16), ss_flags: 0, ss_size: 1 << 16)
    sigaltstack(&stack, nil)
    var action = sigaction()
    action.sa_flags = SA_ONSTACK
    action.__sigaction_handler.sa_handler = { number in
      _ = write(1, crashOutput.baseAddress, crashOutput.count)
      tcsetattr(0, TCSANOW, &lastTerminalMode)
      signal(number, SIG_DFL)
      raise(number)
    }
    for number in [SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV] { sigaction(number, &action, nil) }
  }

  private static func forward(_ number: Int32) {
    signal(number) { number in
      let saved = errno
      var byte = UInt8(number)
      _ = write(signalPipe, &byte, 1)
      errno = saved
    }
  }
}
