/// What this machine has last heard of an open pull request. It never syncs.
package struct PullRequestNews: Equatable, Sendable {
  /// What an approved pull request waits for, or why it needs the user.
  package enum Standing: String, Sendable, StoredValue {
    case checks, firstCheck, review, github, otherMachine, comments, fetch
    case noChecks, trouble

    package var needsUser: Bool { self == .noChecks || self == .trouble }
  }

  /// The milliseconds after which a card says how old its news is.
  private static let freshFor: Int = 3 * 60_000

  package let url: String
  /// When GitHub last answered, and when to ask it again.
  package var date: Timestamp?
  package var nextLook: Timestamp
  /// Why the latest look has failed, if it has.
  package var problem: String?
  package var head: String?
  package var feedback: [Feedback] = []
  /// The approval that `standing` is about.
  package var approval: PullRequest.Approval?
  package var standing: Standing?
  /// What is wrong, in Transit's own sentences.
  package var trouble: String?
  /// Since when it has waited for the same thing, and a text that stands for that thing.
  package var waitingSince: Timestamp?
  package var waitingFor: String?

  package init(url: String, nextLook: Timestamp) {
    self.url = url
    self.nextLook = nextLook
  }

  package func isOld(at now: Timestamp) -> Bool { problem != nil || date.map { now - $0 > Self.freshFor } ?? true }

  /// A time far ahead means that the clock has been set back.
  package func isDue(at now: Timestamp) -> Bool { !(1...Timestamp.hour).contains(nextLook - now) }
}

/// Someone else's comment on a pull request. Anyone can write one, so only the user ever gets its words.
package struct Feedback: Equatable, Sendable {
  package let id: String
  package let author: String
  package let text: String
  package var asksForChanges: Bool = false
  package var path: String?
  package var line: Int?
  /// The line of code that it is about.
  package var code: String?

  package init(id: String, author: String, text: String) {
    self.id = id
    self.author = author
    self.text = text
  }

  /// A text such as `retry.swift:12`.
  package var place: String? { path.map { $0 + (line.map { ":\($0)" } ?? "") } }
}

extension PullRequestNews: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    url = try stored("url", \.url)
    date = try stored("at", \.date)
    nextLook = try stored("next", \.nextLook)
    problem = try stored("problem", \.problem)
    head = try stored("head", \.head)
    feedback = try stored("feedback", \.feedback)
    approval = try stored("approval", \.approval)
    standing = try stored("standing", \.standing)
    trouble = try stored("trouble", \.trouble)
    waitingSince = try stored("since", \.waitingSince)
    waitingFor = try stored("for", \.waitingFor)
  }
}

extension Feedback: StoredObject {
  package init(_ stored: inout StoredKeys<Self>) throws(FormatError) {
    id = try stored("id", \.id)
    author = try stored("author", \.author)
    text = try stored("text", \.text)
    asksForChanges = try stored("changes", \.asksForChanges)
    path = try stored("path", \.path)
    line = try stored("line", \.line)
    code = try stored("code", \.code)
  }
}
