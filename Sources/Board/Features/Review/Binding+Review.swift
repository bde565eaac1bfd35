import TerminalKit
import TransitApplication
import TransitDomain
import TransitPresentation

extension Action {
  static let approve: Action = Action("approve", "approve, or allow", "a")
  static let sendBack: Action = Action("send-back", "send back, or deny", "b")
  static let diff: Action = Action("diff", "show its diff or its spec", "d")
  static let openLink: Action = Action("open-link", "open the task's link", "o")
  static let inbox: Action = Action("inbox", "open the inbox", "i")
  static let log: Action = Action("log", "show what has happened", "w")

  fileprivate static let choices: [(Action, Int)] = (1...9).map {
    (Action("answer-\($0)", "answer with choice \($0)", .character(Character(String($0)))), $0)
  }
}

/// The bindings for reviewing work and answering questions. They work the same in every view that shows a task.
extension Binding where Owner: TaskSelecting {
  static var verdicts: [Binding] {
    let approve = verdict(.approve, hint: "approve", allows: true) { task, context in
      let approval = Directive.request(.verdict(.approve, on: task, in: context))
      guard task.awaitsMerge else { return approval }
      let merge = BoardMerge(task, shown: context.features.shownCode[task], isRevert: false)
      guard task.openPullRequest == nil else { return .request(merge.start) }
      return .open(
        Menu(
          "Approve \(task.label)",
          [
            Menu.Entry(
              title: "approve and merge the code", action: .merge,
              directives: [.suggest("Merging \(task.label)…"), .request(merge.start)]),
            Menu.Entry(title: "only approve, and merge later", action: .approve, directives: [approval]),
          ]))
    }
    let sendBack = verdict(.sendBack, hint: "send back", allows: false) { task, context in
      .open(FormView(ResponseForm(.sendBack, to: task, in: context)))
    }
    return [merge, approve, sendBack, revert].map { $0.aboutAgents() }
  }

  /// - Parameter allows: The answer that the same key gives to a request for permission, which comes first.
  private static func verdict(
    _ action: Action, hint: String, allows: Bool, give: @escaping @Sendable (TaskSummary, Context) -> Directive
  ) -> Binding {
    let binding = onTask(action) { owner, task, context in
      PermissionAnswer(allowing: allows, in: owner)?.directives(in: context) ?? [give(task, context)]
    }
    return binding.hinted { owner, _ in
      if let answer = PermissionAnswer(allowing: allows, in: owner) { return answer.hint }
      if allows { return owner.task?.openPullRequest == nil ? hint : nil }
      return owner.task?.unseenFeedback.isEmpty == false ? "forward" : hint
    }
    .unavailable("The task is not waiting for your review.") { owner, _ in
      owner.task?.status.isHandoff != true && owner.task?.work.claim?.needsPermission != true
        && (allows || owner.task?.isUnmerged != true)
    }
    .needingSecondLook()
  }

  /// Refuses a verdict or an answer for a moment after what it would apply to has changed.
  func needingSecondLook() -> Binding {
    unavailable("This item has just changed. Look again.") { owner, context in
      owner.hasJustSwitchedTask(at: context.now)
        || owner.task.map { context.attention.wasJustReplaced($0, at: context.now) } == true
    }
  }

  static var pickAnswer: Binding {
    let binding = Binding(Action.choices, "answer with a choice") { owner, choice, _ in
      guard let task = owner.task, let choices = task.work.question?.choices else { return [] }
      guard choice <= choices.count else { return [.say("The question has \(choices.count.counting("choice")).")] }
      return [.request(.answer(task, with: choices[choice - 1]))]
    }
    return binding.hinted("pick").aboutAgents()
      .unavailable("There is no choice to pick.") { owner, _ in owner.task?.work.question?.choices.isEmpty ?? true }
      .needingSecondLook()
  }

  static var commentOrAnswer: Binding {
    let binding = onTask(.comment, "comment, or answer") { _, task, context in
      [
        .open(
          task.work.question == nil
            ? FormView(CommentForm(on: task)) : FormView(ResponseForm(.answer, to: task, in: context)))
      ]
    }
    return binding.hinted { owner, _ in owner.task?.work.question == nil ? "comment" : "answer" }
  }

  static var diff: Binding {
    onTask(.diff) { _, task, _ in [.open(DiffScreen(task))] }.hinted { owner, _ in
      owner.task.flatMap { $0.showsSpecFirst ? "spec" : $0.hasCode ? "diff" : nil }
    }
    .aboutAgents()
  }

  static var openLink: Binding {
    onTask(.openLink) { owner, task, context in
      if let link = owner.focusedLink { return [.effect(.launch(.browser(on: link)))] }
      let request = Request(kind: .read("link")) { workspace in
        let found = try workspace.tasks.detail(.id(task.id))
        let look = TaskLayout.Look(palette: context.palette, width: 100)
        let link = TaskLayout(found.task, in: found.project, zone: context.zone, look: look).mainLink
        return [link.map { .effect(.launch(.browser(on: $0))) } ?? .say("\(task.label) has no http or https link.")]
      }
      return [.request(request)]
    }
  }
}
