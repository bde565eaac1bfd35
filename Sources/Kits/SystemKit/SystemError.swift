import Glibc

/// A failed system call, and the path that it was given.
package struct SystemError: Error, CustomStringConvertible {
  package let action: String
  package let path: String
  package let code: Int32

  package init(_ action: String, _ path: String, code: Int32 = errno) {
    self.action = action
    self.path = path
    self.code = code
  }

  package var isMissingFile: Bool { code == ENOENT }
  package var description: String { "cannot \(action) \(path): \(String(cString: strerror(code)))" }
}

extension Error {
  package var isClosedPipe: Bool { (self as? SystemError)?.code == EPIPE }
}

/// Runs a system call that returns -1 on failure, and retries it if a signal interrupts it.
@discardableResult
func systemCall<Value: FixedWidthInteger>(
  _ action: String, _ path: String, _ call: () -> Value
) throws(SystemError) -> Value {
  while true {
    let result = call()
    if result != -1 { return result }
    let code = errno
    if code != EINTR { throw SystemError(action, path, code: code) }
  }
}
