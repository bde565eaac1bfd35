extension Overruling {
  /// What happened, for the inbox.
  package var message: String {
    switch kind {
    case .approval: "The approval by \(author) did not count, because the handoff had changed on another machine."
    case .sendBack: "The send-back by \(author) did not count, because the handoff had changed on another machine."
    case .answer: "The answer by \(author) did not count, because the question had changed on another machine."
    case .claim: "The claim by \(author) did not count, because the task was claimed or taken back on another machine."
    case .deletion: "The deletion by \(author) did not count, because the task was being worked on elsewhere."
    case .description:
      "The description by \(author) was replaced by an edit on another machine. You can still read it with `transit show --full`."
    }
  }
}
