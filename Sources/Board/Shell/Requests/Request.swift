import TransitApplication
import TransitDomain

/// Work that needs the store, and so runs away from the board's thread. Its replies count as those of the view that asked.
struct Request: Sendable {
  enum Kind: Equatable, Sendable {
    /// Of a view's reads with one name, only the latest counts.
    case read(String)
    /// The text says what would be lost, with all that the person typed.
    case write(String)
  }

  enum Timing: Sendable {
    /// The next key depends on the result, so keys that are typed ahead are kept for a moment.
    case beforeNextKey
    /// It waits for a pause in the typing.
    case afterPause
    /// It asks the same again, so an answer that is on its way still counts.
    case refresh
  }

  /// Each lane runs one request at a time, in order.
  enum Lane: CaseIterable, Sendable { case store, network, checkout }

  let kind: Kind
  var timing: Timing = .beforeNextKey
  var lane: Lane = .store
  /// Lets the view that asked show an error itself.
  var onFailure: (@Sendable (TransitError) -> Message)?
  /// Whether the shared data is read again after it, so that its result and its effect show together.
  var reloadsData: Bool = false
  let work: @Sendable (Workspace) throws -> [Reply]

  static func write(_ description: String, _ work: @escaping @Sendable (Workspace) throws -> [Reply]) -> Request {
    Request(kind: .write(description), reloadsData: true, work: work)
  }

  var isWrite: Bool { writeDescription != nil }

  var writeDescription: String? {
    guard case .write(let description) = kind else { return nil }
    return description
  }

  /// This request, with more to do once it has succeeded.
  func then(_ replies: [Reply]) -> Request {
    Request(kind: kind, timing: timing, lane: lane, onFailure: onFailure, reloadsData: reloadsData) {
      try replies + work($0)
    }
  }
}

extension View {
  /// Reads from the store, and then gives the value to this view, if it is still open and has not asked anew.
  func read<Value: Sendable>(
    _ name: String, _ timing: Request.Timing, lane: Request.Lane = .store,
    _ work: @escaping @Sendable (Workspace) throws -> Value,
    then keep: @escaping @Sendable (inout Self, Value) -> Void
  ) -> Reply {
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

/// A request on its way to the worker.
struct Job: Sendable {
  let id: Int
  let request: Request
  /// What the app has loaded already.
  let known: Overview.Revision?

  func run(on workspace: Workspace) -> Response {
    let result = Result { try request.work(workspace) }.mapError { TransitError($0) }
    guard request.reloadsData else { return Response(jobID: id, result: result, data: nil) }
    let data = Result { try SharedData(loadingFrom: workspace, since: known) }.mapError { TransitError($0) }
    return Response(jobID: id, result: result, data: data)
  }
}

struct Response: Sendable {
  let jobID: Int
  let result: Result<[Reply], TransitError>
  let data: Result<SharedData, TransitError>?
}
