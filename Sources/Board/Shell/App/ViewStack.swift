/// The open views, the frontmost last. Each has an id, by which its results find it.
struct ViewStack {
  struct Layer {
    let id: Int
    let opener: Int?
    var view: any View
  }

  private(set) var layers: [Layer]
  private var lastID: Int = 0

  /// Starts a stack with a root view, which can never be closed.
  init(root: any View) { layers = [Layer(id: 0, opener: nil, view: root)] }

  var front: Layer { layers[layers.count - 1] }
  var ids: [Int] { layers.map(\.id) }

  /// The views to draw: the frontmost full screen, and the panels in front of it.
  var visible: [any View] { layers[(layers.lastIndex { $0.view.presentation == .screen } ?? 0)...].map(\.view) }

  func opener(of id: Int?) -> Int? { layers.first { $0.id == id }?.opener }

  mutating func open(_ view: any View, from opener: Int?) -> Int {
    lastID += 1
    layers.append(Layer(id: lastID, opener: opener, view: view))
    return lastID
  }

  mutating func close(_ id: Int?) {
    if id != layers[0].id { layers.removeAll { $0.id == id } }
  }

  mutating func closeAllButRoot() { layers.removeLast(layers.count - 1) }

  /// Runs `body` on a view. Returns nil if the view has closed.
  mutating func change<Value>(_ id: Int?, _ body: (inout any View) -> Value?) -> Value? {
    guard let index = layers.firstIndex(where: { $0.id == id }) else { return nil }
    return body(&layers[index].view)
  }
}
