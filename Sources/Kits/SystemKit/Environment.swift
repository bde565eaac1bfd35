import CLinux
import Glibc

/// Facts about the process and the machine: variables, arguments, the user and the clock.
package enum Environment {
  /// A variable's value. An empty one counts as unset.
  package static subscript(name: String) -> String? {
    getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  package static var all: [String: String] {
    var variables: [String: String] = [:]
    var index = 0
    while let entry = environ[index] {
      let parts = String(cString: entry).utf8.split(
        separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
      if parts.count == 2 {
        variables[String(decoding: parts[0], as: UTF8.self)] = String(decoding: parts[1], as: UTF8.self)
      }
      index += 1
    }
    return variables
  }

  /// Reads entries of the form `NAME=value`, each of which ends with a null character.
  package static func variables(in text: String) -> [String: String] {
    let pairs = text.utf8.split(separator: 0).map {
      $0.split(separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
        .map { String(decoding: $0, as: UTF8.self) }
    }
    return Dictionary(pairs.filter { $0.count == 2 }.map { ($0[0], $0[1]) }) { $1 }
  }

  package static var loginName: String {
    self["LOGNAME"] ?? self["USER"] ?? account?.name ?? "unknown"
  }

  package static var machineName: String {
    var name = [CChar](repeating: 0, count: 256)
    gethostname(&name, name.count - 1)
    return String(decoding: name.prefix { $0 != 0 && $0 != 0x2E }.map(UInt8.init(bitPattern:)), as: UTF8.self)
  }

  package static var homeDirectory: String {
    self["HOME"] ?? account?.home ?? "/"
  }

  /// A path to the running program. It works even if the program's file has been replaced since it started.
  package static let executable: String = "/proc/self/exe"

  /// The path of the program's file, for other processes to run. After an upgrade or a new build, it leads to the new program.
  package static var programPath: String {
    let path = FileSystem.target(ofLink: executable) ?? executable
    return path.hasSuffix(" (deleted)") ? String(path.dropLast(" (deleted)".count)) : path
  }

  /// Returns the path of a program on the PATH, or nil if there is none.
  package static func program(named name: String) -> String? {
    (self["PATH"] ?? "").split(separator: ":").map { "\($0)/\(name)" }.first { access($0, X_OK) == 0 }
  }

  /// The command-line arguments, or nil if one is not UTF-8.
  package static var arguments: [String]? {
    let valid = (1..<max(1, Int(CommandLine.argc))).map {
      CommandLine.unsafeArgv[$0].flatMap { String(validatingCString: $0) }
    }
    return valid.contains(nil) ? nil : valid.compactMap { $0 }
  }

  /// Whether the user's locale settings ask for UTF-8.
  package static var localeIsUTF8: Bool {
    let name = (self["LC_ALL"] ?? self["LC_CTYPE"] ?? self["LANG"] ?? "C").lowercased()
    return name.contains("utf-8") || name.contains("utf8")
  }

  package static var millisecondsSince1970: Int {
    var time = timespec()
    clock_gettime(CLOCK_REALTIME, &time)
    return time.tv_sec * 1000 + time.tv_nsec / 1_000_000
  }

  /// Returns the number of seconds that local time is ahead of UTC at a moment.
  package static func utcOffset(atSeconds seconds: Int) -> Int {
    var moment = seconds
    var parts = tm()
    return localtime_r(&moment, &parts) == nil ? 0 : parts.tm_gmtoff
  }

  /// Makes the C library allocate memory in large steps, from one heap for all threads. A per-thread heap would grow a
  /// page at a time and reserve 64 MB.
  package static func tuneAllocator() {
    mallopt(M_ARENA_MAX, 1)
    mallopt(M_TOP_PAD, 1 << 20)
  }

  package static func exit(_ status: Int) -> Never { Glibc.exit(Int32(status)) }

  /// The user's entry in `/etc/passwd`. A static program cannot safely load the system's other sources of accounts.
  private static var account: (name: String, home: String)? {
    guard let file = fopen("/etc/passwd", "re") else { return nil }
    defer { fclose(file) }
    while let entry = fgetpwent(file)?.pointee {
      if entry.pw_uid == getuid() { return (String(cString: entry.pw_name), String(cString: entry.pw_dir)) }
    }
    return nil
  }
}
