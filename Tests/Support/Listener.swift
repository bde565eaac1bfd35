import Glibc
import SystemKit

/// A TCP port on loopback that accepts connections and says nothing unless told to.
package final class Listener: Sendable {
  package let port: Int
  private let descriptor: Int32

  package init() throws {
    let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    var address = sockaddr_in()
    (address.sin_family, address.sin_addr.s_addr) = (sa_family_t(AF_INET), INADDR_LOOPBACK.bigEndian)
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

  deinit { close(descriptor) }

  /// Answers every request with the same text, for as long as `isWanted` holds.
  package func serve(_ answer: String, while isWanted: () -> Bool) {
    while isWanted() {
      var waiting = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
      guard poll(&waiting, 1, 20) > 0, case let client = accept(descriptor, nil, nil), client >= 0 else { continue }
      var request = [UInt8](repeating: 0, count: 8192)
      _ = read(client, &request, request.count)
      _ = write(client, answer, answer.utf8.count)
      close(client)
    }
  }
}
