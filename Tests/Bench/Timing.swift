import Glibc
import SystemKit
import TestSupport
import TransitDomain

func setvariable(_ name: String, to value: String) { setenv(name, value, 1) }

func milliseconds(of body: () throws -> Void) rethrows -> Double {
  try ContinuousClock().measure(body) / .milliseconds(1)
}

/// Runs the measurements in turn, round after round, and returns the median of each. The first round only warms up.
func interleaved(rounds: Int = 31, _ measurements: [(Int) throws -> Double]) throws -> [Double] {
  var dice = Dice(seed: 1)
  // Whatever runs just after a large program finds the processor's caches cold, so the order changes with each round.
  let samples = try (0...rounds).map { round in
    var times = [Double](repeating: 0, count: measurements.count)
    for index in measurements.indices.shuffled(using: &dice) { times[index] = try measurements[index](round) }
    return times
  }.dropFirst()
  return measurements.indices.map { column in samples.map { $0[column] }.sorted()[rounds / 2] }
}

/// Runs a program to its end with its output thrown away, and returns the time and the peak memory in megabytes.
func timed(_ arguments: [String], in box: Sandbox, input: String = "/dev/null") throws -> (
  milliseconds: Double, megabytes: Double
) {
  let null = try File("/dev/null", .update)
  let input = try File(input)
  var status: Int32 = 0
  var usage: rusage = rusage()
  let time = try milliseconds {
    wait4(
      try ChildProcess(arguments, environment: box.environment).spawn(streams: [input, null, null]), &status, 0, &usage)
  }
  guard status == 0 else { throw TestFailure("\(arguments) failed with \(status)") }
  return (time, Double(usage.ru_maxrss) / 1024)
}

/// The CPU time that a process has used so far.
func processorMilliseconds(of process: Int32) throws -> Double {
  var clock: clockid_t = 0
  var time = timespec()
  guard clock_getcpuclockid(process, &clock) == 0, clock_gettime(clock, &time) == 0 else {
    throw SystemError("read", "a process's CPU time")
  }
  return Double(time.tv_sec) * 1000 + Double(time.tv_nsec) / 1e6
}

extension Double {
  func text(_ decimals: Int = 1) -> String {
    let scale = decimals == 1 ? 10 : 100
    let scaled = Int((self * Double(scale)).rounded())
    return "\(scaled / scale).\((scaled % scale).padded(to: decimals))"
  }

  /// The figure, and its goal as two table cells.
  func against(_ limit: Double) -> String { "\(text(2)) | \(limit)\(self <= limit ? "" : " MISSED")" }
}

func printTable(_ titles: [String], _ rows: [String]) throws {
  let lines =
    [titles.joined(separator: " | "), (["---"] + titles.dropFirst().map { _ in "--:" }).joined(separator: " | ")] + rows
  try File.standardOutput.write(lines.map { "| \($0) |\n" }.joined() + "\n")
}

/// The board on a pseudo-terminal of 120 by 40.
final class RunningBoard {
  private let terminal: File
  private let process: Int32
  /// From the start of the process to the last line of the first frame.
  private(set) var firstFrame: Double = 0

  init(_ box: Sandbox, binary: String = Sandbox.binary, with extra: [String: String] = [:]) throws {
    terminal = try File("/dev/ptmx", .update)
    var number: Int32 = 0
    var unlocked: Int32 = 0
    var size: winsize = winsize(ws_row: 40, ws_col: 120, ws_xpixel: 0, ws_ypixel: 0)
    // TIOCSPTLCK and TIOCGPTN, whose macros Swift does not import.
    guard ioctl(terminal.descriptor, 0x4004_5431, &unlocked) == 0,
      ioctl(terminal.descriptor, 0x8004_5430, &number) == 0,
      ioctl(terminal.descriptor, UInt(TIOCSWINSZ), &size) == 0
    else { throw SystemError("open", "a pseudo-terminal") }
    let side = try File("/dev/pts/\(number)", .update)
    let start = ContinuousClock.now
    process = try ChildProcess(
      [binary], environment: box.environment.merging(["TERM": "xterm-256color"]) { $1 }.merging(extra) { $1 }
    ).spawn(streams: [side, side, side])
    try read(until: " quit")
    firstFrame = (.now - start) / .milliseconds(1)
  }

  deinit {
    kill(process, SIGKILL)
    _ = ChildProcess.reap(process, waiting: true)
  }

  /// The time from a key to the end of the repaint that it causes.
  func press(_ key: String) throws -> Double {
    let start = ContinuousClock.now
    try terminal.write(key)
    var last = start
    while !Deadline.wait(reading: [terminal], until: Deadline(after: .milliseconds(last == start ? 5000 : 10))).isEmpty
    {
      _ = try terminal.read(upTo: 1 << 16)
      last = .now
    }
    guard last != start else { throw TestFailure("The key \(key) repainted nothing") }
    return (last - start) / .milliseconds(1)
  }

  /// Takes all output until there is a pause.
  func settle() throws {
    while !Deadline.wait(reading: [terminal], until: Deadline(after: .milliseconds(60))).isEmpty {
      _ = try terminal.read(upTo: 1 << 16)
    }
  }

  func type(_ keys: String, until text: String) throws {
    try terminal.write(keys)
    try read(until: text)
  }

  func peakMegabytes() throws -> Double { try number(in: "status", after: "VmHWM:") / 1024 }
  /// Of all its threads, those that have ended too.
  func processorMilliseconds() throws -> Double { try Bench.processorMilliseconds(of: process) }

  func read(until text: String) throws {
    var seen = ""
    while !seen.contains(text) {
      guard !Deadline.wait(reading: [terminal], until: Deadline(after: .seconds(30))).isEmpty else {
        throw TestFailure("No \(text) in \(seen)")
      }
      seen = seen.suffix(40) + String(decoding: try terminal.read(upTo: 1 << 16), as: UTF8.self)
    }
  }

  private func number(in file: String, after label: String) throws -> Double {
    let lines = String(decoding: try File("/proc/\(process)/\(file)").readToEnd(), as: UTF8.self).split(separator: "\n")
    let words = lines.first { $0.hasPrefix(label) }?.dropFirst(label.count).split(whereSeparator: \.isWhitespace)
    return try required(words?.first.flatMap { Double($0) }, label)
  }
}
