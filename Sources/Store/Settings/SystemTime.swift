import SystemKit
import TransitDomain

extension Timestamp {
  @Sendable package static func current() -> Timestamp { Timestamp(milliseconds: Environment.millisecondsSince1970) }
}
