import SystemKit
import TransitDomain

extension UUID {
  /// Reads an id from a part of a cache line, without copying it.
  init?(bytes: BorrowedBytes) { self.init(ascii: bytes.span) }
}
