import SystemKit
import TransitDomain

extension Zone {
  /// This machine's time zone.
  package static let local: Zone = Zone { Environment.utcOffset(atSeconds: $0) }
}
