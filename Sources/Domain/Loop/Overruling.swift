/// Something that was written on one machine and did not count, because it crossed with a change on another.
package struct Overruling: Equatable, Sendable {
  package enum Kind: String, Sendable, StoredValue {
    case approval, answer, claim, description, deletion
    case sendBack = "send-back"
  }

  /// The change that was overruled.
  package let id: UUID
  package let kind: Kind
  package let author: String
  package let date: Timestamp
}

extension Overruling {
  init(_ kind: Kind, of change: Change) {
    self.init(id: change.id, kind: kind, author: Agent(change.author.name).shortName, date: change.date)
  }

  /// Returns nil for a voided change that the user need not hear of, such as a move by an agent that had lost its
  /// claim. A change that names no request and no claim gives nil too.
  init?(voided change: Change) {
    if change.isDeletion, change.context.undoes.isEmpty {
      self.init(.deletion, of: change)
      return
    }
    guard change.repliesTo != nil || change.context.claim != nil else { return nil }
    switch change.workEvent {
    case .approve: self.init(.approval, of: change)
    case .sendBack: self.init(.sendBack, of: change)
    case .answer: self.init(.answer, of: change)
    case .claim: self.init(.claim, of: change)
    default: return nil
    }
  }
}
