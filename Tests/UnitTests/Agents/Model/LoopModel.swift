import TransitDomain

/// What one task should look like, worked out from the rules of the agent loop and none of Transit's code.
struct LoopModel: Equatable {
  enum Step {
    case claim(handle: String)
    case work, giveUp
    case handOver(Status)
    case handOverSpec(String)
    case scriptHandsOver(handle: String?)
    case queue, queueToPlan, release, approve, sendBack
    case userMoves(Status)
  }

  var status: Status = .idea
  /// The handle of the one claim that has not ended.
  var handle: String?
  var isQueued: Bool = false
  var isGivenUp: Bool = false
  var spec: String?
  var approvedSpec: String?

  /// Only the agent with the live claim may report, ask, hand over or give up.
  func allowsWork(with handle: String) -> Bool { handle == self.handle }

  mutating func take(_ step: Step) {
    var specs = (latest: spec, approved: approvedSpec)
    if case .handOverSpec(let text) = step { specs.latest = text }
    if case .approve = step, status == .readyForImplementation { specs.approved = spec ?? approvedSpec }
    move(step)
    (spec, approvedSpec) = specs
  }

  private mutating func move(_ step: Step) {
    switch step {
    case .handOverSpec: self = LoopModel(status: .readyForImplementation, handle: handle)
    case .queueToPlan: self = LoopModel(status: spec == nil ? .planning : .spec, isQueued: true)
    case .claim(let new): self = LoopModel(status: .inProgress, handle: new)
    case .work: isQueued = false
    case .giveUp: self = LoopModel(status: status, isGivenUp: !status.isHandoff)
    case .handOver(let handoff): self = LoopModel(status: handoff, handle: handle)
    case .scriptHandsOver(let new): self = LoopModel(status: .readyForReview, handle: new ?? handle)
    case .queue: self = LoopModel(status: status, handle: isQueued ? handle : nil, isQueued: true)
    case .release: if !isQueued { self = LoopModel(status: status) }
    case .approve where status == .readyForReview: self = LoopModel(status: .done)
    case .approve: self = LoopModel(status: .inProgress, handle: handle, isQueued: true)
    case .sendBack:
      self = LoopModel(status: status == .readyForReview ? .inProgress : .spec, handle: handle, isQueued: true)
    case .userMoves(let target): self = LoopModel(status: target)
    }
  }
}

extension LoopModel {
  /// The same facts as Transit has them.
  init(_ task: TaskSummary, at now: Timestamp) {
    self.init(
      status: task.status, handle: task.work.liveClaim?.handle, isQueued: task.work.queue != nil,
      isGivenUp: task.needs(at: now).contains(.givenUp), spec: task.planning.latest?.text,
      approvedSpec: task.planning.approved?.text)
  }
}
