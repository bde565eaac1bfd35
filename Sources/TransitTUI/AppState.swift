import TerminalKit
import TransitCore
import TransitPresentation
import TransitServices
import TransitStore
import TransitSync

/// All that the program knows. `update` changes it without any I/O, and `draw` shows it.
package struct AppState {
  /// A line of feedback at the bottom, until the next key or for a while.
  struct Toast {
    let text: String
    let isError: Bool
    let expiry: Timestamp
  }

  static let minimumSize: Rect = Rect(width: 24, height: 8)

  var screen: Rect
  var now: Timestamp
  let zone: Zone
  let depth: ColorDepth
  var terminalBackground: RGB?
  var palette: Palette
  /// The project of the checkout that Transit was started in.
  var checkoutProject: UUID?
  /// What the add popup starts with when it is shown alone.
  let quickAdd: QuickAdd?

  var overview: TaskService.Overview = .init()
  var projects: [UUID: Project] = [:]
  var settings: Settings = Settings()
  var sync: SyncStatus = SyncStatus()
  /// Whether a round that the person asked for is under way.
  var isSyncing: Bool = false
  /// Why the store cannot be read. The board then shows that in place of cards.
  var fault: TransitError?
  var hasLoaded: Bool = false

  var board: BoardState
  /// The views in front of the board, the frontmost last.
  var layers: [Layer] = []
  var history: UndoHistory = UndoHistory()
  var toast: Toast?
  /// The task that the add popup made when it was shown alone.
  package internal(set) var addedTask: DetailedTask?

  package init(screen: Rect, now: Timestamp, zone: Zone, depth: ColorDepth, quickAdd: QuickAdd? = nil) {
    self.screen = screen
    self.now = now
    self.zone = zone
    self.depth = depth
    self.quickAdd = quickAdd
    palette = Palette(theme: .system, depth: depth)
    board = BoardState(now: now)
  }

  var activeProjects: [Project] { overview.projects.filter { !$0.isArchived } }

  /// The table of keys that applies now.
  var context: Keymap.Context {
    switch layers.last {
    case nil: board.carry != nil ? .carrying : board.isSearching ? .search : .board
    case .filter: .filter
    case .detail: .detail
    case .form: .form
    case .settings: .settings
    case .completed(let view): view.isSearching ? .search : .completed
    case .report: .report
    case .page(let page): page.context
    }
  }

  /// When the screen changes by time alone: a toast goes, a card ages out, or an "ago" moves on.
  var nextTick: Timestamp? {
    let minute = layers.isEmpty ? nil : now.adding(milliseconds: 60_000)
    return [toast?.expiry, board.nextExpiry, minute].compactMap { $0 }.min()
  }

  mutating func say(_ text: String, isError: Bool = false) {
    toast = Toast(text: text, isError: isError, expiry: now.adding(milliseconds: isError ? 15_000 : 4000))
  }

  mutating func replaceTop(with layer: Layer) { layers[layers.count - 1] = layer }

  /// Closes the front view, and ends the program if the add popup was all that it showed.
  mutating func closeTop() -> [Effect] {
    _ = layers.popLast()
    return quickAdd != nil && layers.isEmpty ? [.quit] : []
  }
}
