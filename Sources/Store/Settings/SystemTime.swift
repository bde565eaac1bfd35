import SystemKit
import TransitDomain

extension Timestamp {
  @Sendable package static func current() -> Timestamp { Timestamp(milliseconds: Environment.millisecondsSince1970) }
}

extension Zone {
  package static let local: Zone = Zone { Environment.utcOffset(atSeconds: $0) }
}
