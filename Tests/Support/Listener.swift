import Glibc
import SystemKit

/// A TCP port on loopback, or a Unix socket, that accepts connections and says nothing unless told to.
package final class Listener: Sendable {
  package let port: Int
  private let descriptor: Int32

  package init() throws {
    let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
    var length = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isListening = withUnsafeMutablePointer(to: &address) { pointer in
      pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(descriptor, $0, length) == 0 && listen(descriptor, 64) == 0 && getsockname(descriptor, $0, &length) == 0
      }
    }
    guard isListening else { throw SystemError("listen on", "loopback") }
    self.descriptor = descriptor
    port = Int(address.sin_port.bigEndian)
  }

  package init(path: String) throws {
    let descriptor = socket(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8.prefix($0.count - 1)) }
    let isListening = withUnsafePointer(to: &address) { pointer in
      pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(descriptor, $0, socklen_t(MemoryLayout<sockaddr_un>.size)) == 0 && listen(descriptor, 64) == 0
      }
    }
    guard isListening else { throw SystemError("listen on", path) }
    self.descriptor = descriptor
    port = 0
  }

  deinit { close(descriptor) }

  /// Answers HTTP requests, one a connection, while `body` runs.
  package func serve(
    _ answer: @escaping @Sendable (Request) throws -> [UInt8], while body: @escaping @Sendable () throws -> Void
  ) throws {
    let isDone = Shared(false)
    _ = try together(2) { [self] index in
      guard index == 1 else {
        defer { isDone.update { $0 = true } }
        return try body()
      }
      while !isDone.value { try answerOne(answer) }
    }
  }

  /// Answers a request, if one comes within a moment.
  func answerOne(_ answer: (Request) throws -> [UInt8]) throws {
    var waiting = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    guard poll(&waiting, 1, 20) > 0, case let client = accept(descriptor, nil, nil), client >= 0 else { return }
    // A child that another test starts meanwhile must not hold the connection open.
    defer {
      shutdown(client, Int32(SHUT_RDWR))
      close(client)
    }
    guard let request = Request(from: client) else { return }
    let bytes = try answer(request)
    _ = send(client, bytes, bytes.count, Int32(MSG_NOSIGNAL))
  }

  package struct Request {
    let method: String
    let target: String
    /// By their names in lower case.
    private(set) var headers: [String: String] = [:]
    private(set) var body: [UInt8] = []

    fileprivate init?(from client: Int32) {
      func nextByte() -> UInt8? {
        var byte: UInt8 = 0
        return read(client, &byte, 1) == 1 ? byte : nil
      }
      var head: [UInt8] = []
      while !head.suffix(4).elementsEqual("\r\n\r\n".utf8) {
        guard let byte = nextByte() else { return nil }
        head.append(byte)
      }
      let lines = String(decoding: head, as: UTF8.self).split(separator: "\r\n")
      let words = lines[0].split(separator: " ")
      method = String(words[0])
      target = String(words[1])
      for parts in lines.dropFirst().map({ $0.split(separator: ": ", maxSplits: 1) }) {
        headers[parts[0].lowercased()] = parts.last.map(String.init)
      }
      let length = headers["content-length"].flatMap { Int($0) } ?? 0
      while body.count < length, let byte = nextByte() { body.append(byte) }
    }
  }
}
