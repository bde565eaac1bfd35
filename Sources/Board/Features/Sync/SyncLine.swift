import TerminalKit
import TransitDomain
import TransitPresentation

extension Context {
  /// The state of sync as a symbol and a few words. It is empty on a machine without a remote.
  var syncLine: Line {
    if features.manualSync.isRunning { return Line("◌ ", palette.accent) + Line("syncing", palette.secondary) }
    let words = Line(data.sync.headline, palette.secondary)
    return switch data.sync.phase {
    case .local: Line()
    case .synced: Line("● ", palette.success) + words
    case .syncing: Line("◌ ", palette.accent) + words
    case .off: Line("– ", palette.secondary) + words
    case .offline: Line("○ ", palette.warning) + words
    case .error: Line("▲ \(data.sync.headline) (\(key(.syncDetails)))", palette.danger)
    }
  }
}
