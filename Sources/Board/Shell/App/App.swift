import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

/// The whole state of the board: the stack of open views, the `Context` that they share, and the pending requests.
///
/// The app does no I/O. `BoardProgram` passes each `Event` to `update`, carries out the `Effect`s that it returns, and
/// shows what `draw` returns. An event goes to the views, and `apply` carries out their `Directive`s. Tests drive the app
/// in the same way, without a terminal.
struct App {
  var context: Context
  var stack: ViewStack
  var requests: RequestQueue = RequestQueue()
  var layout: KeyboardLayout = KeyboardLayout()
  var footer: Footer = Footer()
  /// Input that is held back until a result that it depends on arrives.
  var typedAhead: [Input] = []
  /// Failed writes that the user may not have seen.
  var failedWrites: [FailedWrite] = []
  private(set) var isQuitting: Bool = false

  private let depth: ColorDepth
  private var terminalBackground: RGB?
  private var effects: [Effect] = []

  init(root: any View, screen: Rect, now: Timestamp, zone: Zone, depth: ColorDepth) {
    context = Context(screen: screen, now: now, zone: zone, palette: Palette(theme: .system, depth: depth))
    stack = ViewStack(root: root)
    self.depth = depth
  }

  /// Whether a result is about to change the screen.
  var awaitsResult: Bool { requests.holdsKeys(at: context.now) }

  /// When the app next needs a `.time` event, even if nothing else happens.
  var nextTick: Timestamp? {
    let ofViews = stack.visible.flatMap { [$0.nextChange(in: context), ($0 as? any Searchable)?.search.expiry] }
    return (ofViews + [footer.expiry, nextChangeOfFeatures, requests.nextChange(after: context.now)]).compactMap { $0 }
      .min()
  }

  /// Applies an event, and returns the effects that the caller must carry out.
  mutating func update(_ event: Event) -> [Effect] {
    step { $0.receive(event) }
    while !typedAhead.isEmpty, !awaitsResult, !isQuitting {
      let input = typedAhead.removeFirst()
      step { $0.receive(input) }
    }
    if isQuitting { requests.drop { _ in true } }
    defer { effects = [] }
    let known = context.loadError == nil ? context.data.overview.revision : nil
    return effects + requests.start(at: context.now, knowing: known).map(Effect.run)
  }

  /// Carries out what a view asks for.
  /// - Parameter sender: The view's id, or nil for the app itself.
  mutating func apply(_ directives: [Directive], from sender: Int?) {
    for directive in directives {
      switch directive {
      case .open(let view): open(view, from: sender)
      case .openWith(let make): open(make(context), from: sender)
      case .close:
        stack.close(sender)
        requests.drop { sender != nil && $0.requester == sender }
      case .say(let text): footer.say(text, at: context.now)
      case .suggest(let text): footer.suggest(text, at: context.now)
      case .fail(let error): showError(error)
      case .inform(let title, let sentences): inform(title, sentences)
      case .request(let request): requests.add(request, for: request.outlivesView ? nil : sender, at: context.now)
      case .effect(let effect): effects.append(effect)
      case .tell(let message): deliver(message, to: sender)
      case .tellOpener(let message): deliver(message, to: stack.opener(of: sender))
      case .broadcast(let message):
        for id in stack.ids { deliver(message, to: id) }
      case .announce(let event): send(event, to: [stack.front.id])
      case .perform(let action): perform(action)
      case .change(let change): change(&self)
      case .quit: isQuitting = true
      }
    }
  }

  /// Runs `body` on a view and applies its directives. Returns false if the view has closed or `body` returned nil.
  @discardableResult
  mutating func ask(_ id: Int?, _ body: (inout any View, Context) -> [Directive]?) -> Bool {
    guard let directives = stack.change(id, { [context] in body(&$0, context) }) else { return false }
    apply(directives, from: id)
    return true
  }

  @discardableResult
  mutating func deliver(_ message: Message, to id: Int?) -> Bool { ask(id, message.deliver) }

  mutating func send(_ event: ViewEvent, to ids: [Int]) {
    for id in ids { ask(id) { $0.react(to: event, in: $1) } }
  }

  mutating func choosePalette() {
    let theme = context.data.settings.theme.flatMap(Theme.init) ?? .system
    context.palette = Palette(theme: theme, depth: depth, background: terminalBackground)
  }

  private mutating func step(_ change: (inout App) -> Void) {
    let before = stack.front.id
    change(&self)
    if stack.front.id < before { send(.uncovered, to: [stack.front.id]) }
    context.isStoreSlow = requests.isSlow(at: context.now)
    for id in stack.ids { stack.change(id) { [context] in $0.layOut(in: context) } }
    ask(stack.front.id) { $0.followUp(in: $1) }
  }

  private mutating func receive(_ event: Event) {
    switch event {
    case .started: start()
    case .input(.background(let color)):
      terminalBackground = color
      choosePalette()
    case .input(let input): typedAhead.append(input)
    case .resized(let size): context.screen = size
    case .time(let moment):
      context.now = moment
      footer.expire(at: moment)
      featuresFollowTime()
      send(.timePassed, to: stack.ids)
      refreshSearches()
    case .storeChanged: reload(.refresh)
    case .response(let response): receive(response)
    case .storeIsBusy(let holder): requests.noteWait(for: holder)
    case .directives(let directives): apply(directives, from: nil)
    }
  }

  private mutating func refreshSearches() {
    for id in stack.ids {
      ask(id) { view, context in
        guard var searchable = view as? any Searchable, searchable.search.expiry != nil else { return nil }
        defer { view = searchable }
        return searchable.followTime(in: context)
      }
    }
  }

  private mutating func open(_ view: any View, from opener: Int?) {
    let id = stack.open(view, from: opener)
    send(.opened, to: [id])
  }
}
