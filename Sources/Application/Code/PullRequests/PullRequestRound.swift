import GitHubKit
import SystemKit
import TransitDomain
import TransitStore

/// One request to each host, and the steps that follow from its answer. The caller holds the lock of pull requests.
struct PullRequestRound {
  /// The most characters that are kept of one comment.
  private static let commentLimit: Int = 4000

  private let service: PullRequestService
  /// Whether the user's own merge has asked for it.
  private let isForUser: Bool
  private let mayAct: Bool
  private var file: PullRequestFile
  /// The repositories in which this round has merged something.
  private var changed: Set<GitHubRepository> = []
  private(set) var events: [PullRequestService.Event] = []
  /// The tasks whose answer has been overtaken by a merge.
  private(set) var askAgain: Set<UUID> = []

  private var tasks: TaskService { service.tasks }
  private var store: Store { service.store }

  init(service: PullRequestService, isForUser: Bool, mayAct: Bool = true) {
    self.service = service
    self.isForUser = isForUser
    self.mayAct = mayAct
    file = PullRequestFile(in: service.store.places)
  }

  mutating func run(on due: [TaskSummary]) throws {
    let before = try service.watched().map(\.pullRequestOccasion)
    var byHost: [String: [(task: TaskSummary, address: PullRequestAddress)]] = [:]
    for task in due {
      do {
        let address = try trustedAddress(of: task)
        byHost[address.repository.host, default: []].append((task, address))
      } catch {
        note(error, of: task, pause: 5)
      }
    }
    for (host, group) in byHost.sorted(by: { $0.key < $1.key }) { try ask(host, about: group) }
    let open = Set(try service.watched().compactMap(\.pullRequest?.url))
    file.news.removeAll { !open.contains($0.url) }
    try file.save(in: store.places)
    if try service.watched().map(\.pullRequestOccasion) != before { store.didWrite() }
  }

  private mutating func ask(_ host: String, about group: [(task: TaskSummary, address: PullRequestAddress)]) throws {
    let answer: GitHub.Answer
    do { answer = try GitHub().statuses(of: group.map(\.address), on: host) } catch {
      for (task, _) in group { note(error, of: task, pause: error == .rateLimited ? 15 : 1) }
      return
    }
    // The user's own gh shares the account's limit.
    let pause = answer.budgetLeft.map { $0 < 20 ? 30 : $0 < 50 ? 5 : 1 } ?? 1
    let asked = store.now()
    for (task, address) in group {
      do {
        let status = try required(answer.statuses[address], address.url).get()
        var news = file[address.url] ?? PullRequestNews(url: address.url, nextLook: asked)
        (news.date, news.nextLook, news.problem) = (asked, asked.adding(milliseconds: pause * 60_000), nil)
        (news.head, news.feedback) = (status.head, Self.feedback(in: status))
        file[address.url] = news
        if changed.contains(address.repository), status.state == .open {
          askAgain.insert(task.id)
        } else if isForUser || task.work.chore == nil {
          try act(on: task.id, at: address, status)
        }
      } catch {
        note(error, of: task, pause: pause)
      }
    }
  }

  private mutating func act(on id: UUID, at address: PullRequestAddress, _ status: PullRequestStatus) throws {
    var news = try required(file[address.url], address.url)
    defer { file[address.url] = news }
    let step = try PullRequestStep(on: id, at: address, status, service: service)
    guard let result = try step.take(mayAct: mayAct, news: &news) else { return }
    events.append(result)
    if case .merged = result { changed.insert(address.repository) }
  }

  /// A task may have come from a remote or an import, so its address alone does not decide where gh connects.
  private mutating func trustedAddress(of task: TaskSummary) throws -> PullRequestAddress {
    let address = try required(task.pullRequest.flatMap { PullRequestAddress($0.url) }, "the pull request's address")
    let host = address.repository.host
    if ([Environment["GH_HOST"], "github.com"] + file.hosts).contains(host) { return address }
    let checkout = try service.review.checkout(of: tasks.detail(.id(task.id)).project)
    guard try checkout.map({ try GitHub(in: $0).repository().host }) == host else {
      throw TransitError.cannotMerge(.gitHubFailed(reason: "This machine has no checkout of its project from \(host)."))
    }
    file.hosts.append(host)
    return address
  }

  /// - Parameter pause: The minutes until the next look.
  private mutating func note(_ error: any Error, of task: TaskSummary, pause: Int) {
    guard let url = task.pullRequest?.url else { return }
    let problem = (error as? GitHubError)?.message ?? TransitError(error).message
    var news = file[url] ?? PullRequestNews(url: url, nextLook: store.now())
    if isForUser || task.work.news?.problem != problem { events.append(.failed(task, problem)) }
    (news.problem, news.nextLook) = (problem, store.now().adding(milliseconds: pause * 60_000))
    file[url] = news
  }

  private static func feedback(in status: PullRequestStatus) -> [Feedback] {
    func shown(_ text: String, limit: Int) -> String {
      String(text.prefix(limit)).visible + (text.count > limit ? " […]" : "")
    }
    let comments = status.comments.map { comment in
      var feedback = Feedback(
        id: comment.id, author: shown(comment.author, limit: 60), text: shown(comment.text, limit: commentLimit))
      (feedback.asksForChanges, feedback.line) = (comment.asksForChanges, comment.line)
      feedback.path = comment.path.map { shown($0, limit: 500) }
      feedback.code = comment.code.map { shown($0, limit: 200) }
      return feedback
    }
    let rest = status.commentCountIfCut.map {
      Feedback(
        id: "more \($0)", author: "Transit", text: "There are more comments than are shown here. Read them on GitHub.")
    }
    return comments + [rest].compactMap { $0 }
  }
}

extension TaskSummary {
  /// A text that changes whenever the task's pull request has something new for the user.
  var pullRequestOccasion: String {
    (unseenOnGitHub + [pullRequestStanding?.needsUser == true ? work.news?.trouble ?? "" : ""]).joined(separator: " ")
  }
}
