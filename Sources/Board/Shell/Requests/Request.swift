import TransitApplication
import TransitDomain

/// Work that needs the store, git or the network, and so runs on a worker thread.
///
/// A view replies with `.request`. The `RequestQueue` starts it when its lane is free, and the app then applies the
/// replies that `work` returns as if the view had made them. Use `View.read` to load something, and `Request.write` to
/// change something.
struct Request: Sendable {
  enum Kind: Equatable, Sendable {
    /// A read with a name. A later read with the same name, from the same view, replaces it.
    case read(String)
    /// A write. The text describes it, including all that the user typed, and is shown if the write fails.
    case write(String)
  }

  enum Timing: Sendable {
    /// The next key depends on the result, so keys that are typed ahead wait briefly for it.
    case beforeNextKey
    /// The request starts only after a pause in the typing.
    case afterPause
    /// The request repeats an earlier one, so the result of one that is already running is still used.
    case refresh
  }

  /// Each lane runs one request at a time, in order.
  enum Lane: CaseIterable, Sendable { case store, network, checkout, reviewFacts, syntax, merge, cleanUp, gitHub }

  let kind: Kind
  var timing: Timing = .beforeNextKey
  var lane: Lane = .store
  /// Lets the requesting view show a failure itself. Otherwise the app shows it.
  var onFailure: (@Sendable (TransitError) -> Message)?
  /// Whether to reload the shared data afterwards, so that the result and the changed data appear in the same frame.
  var reloadsData: Bool = false
  /// Whether it is the app's own, and so is not dropped when the view that made it closes.
  var outlivesView: Bool = false
  /// Whether it is a write that the board makes by itself, and so no step of the user's.
  var isIncidental: Bool = false
  let work: @Sendable (Workspace) throws -> [Directive]

  static func write(_ description: String, _ work: @escaping @Sendable (Workspace) throws -> [Directive]) -> Request {
    Request(kind: .write(description), reloadsData: true, work: work)
  }

  /// A write that only keeps a note for later, such as the project that was last used.
  static func note(_ description: String, _ work: @escaping @Sendable (Workspace) throws -> Void) -> Request {
    Request(kind: .write(description), reloadsData: true, isIncidental: true) { workspace in
      try work(workspace)
      return []
    }
  }

  var isWrite: Bool { writeDescription != nil }

  var writeDescription: String? {
    guard case .write(let description) = kind else { return nil }
    return description
  }

  /// Returns this request with extra replies. They are applied before its own, and only if it succeeds.
  func then(_ directives: [Directive]) -> Request {
    Request(
      kind: kind, timing: timing, lane: lane, onFailure: onFailure, reloadsData: reloadsData, outlivesView: outlivesView
    ) {
      try directives + work($0)
    }
  }
}

extension View {
  /// Reads from the store and passes the value to `keep`. The value is dropped if the view has closed or asked again.
  func read<Value: Sendable>(
    _ name: String, _ timing: Request.Timing, lane: Request.Lane = .store,
    _ work: @escaping @Sendable (Workspace) throws -> Value,
    then keep: @escaping @Sendable (inout Self, Value) -> Void
  ) -> Directive {
    let request = Request(kind: .read(name), timing: timing, lane: lane) { workspace in
      let value = try work(workspace)
      let message = Self.message { view, _ in
        keep(&view, value)
        return []
      }
      return [.tell(message)]
    }
    return .request(request)
  }
}

/// A request that has been handed to the worker.
struct Job: Sendable {
  let id: Int
  let request: Request
  /// The revision that the app has loaded, so that a reload only has to read what changed since.
  let known: Overview.Revision?

  func run(on workspace: Workspace) -> Response {
    let result = Result { try request.work(workspace) }.mapError { TransitError($0) }
    guard request.reloadsData else { return Response(jobID: id, result: result, data: nil) }
    let data = Result { try SharedData(loadingFrom: workspace, since: known) }.mapError { TransitError($0) }
    return Response(jobID: id, result: result, data: data)
  }
}

/// The result of a job, with the reloaded data if the request asked for it.
struct Response: Sendable {
  let jobID: Int
  let result: Result<[Directive], TransitError>
  let data: Result<SharedData, TransitError>?
}
