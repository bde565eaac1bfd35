import TerminalKit
import TransitApplication
import TransitDomain

extension DiffScreen {
  private static let scope: Action = Action("diff-scope", "switch what the code is compared with", .tab)
  private static let nextFile: Action = Action("next-file", "go to the next file", "]")
  private static let previousFile: Action = Action("previous-file", "go to the previous file", "[")
  private static let files: Action = Action("files", "show or hide the list of files", "t")
  private static let nextFind: Action = Action("find-next", "go to the next match", "n")
  private static let previousFind: Action = Action("find-previous", "go to the previous match", "N")
  private static let wrap: Action = Action("wrap", "wrap long lines, or cut them", "w")
  private static let moreContext: Action = Action("more-context", "show more lines around each change", "z")
  private static let refresh: Action = Action("refresh-diff", "read the changes again", "r")

  static let table: KeyTable<DiffScreen> = KeyTable(
    .diff, runsCommands: true, Binding.verdicts,
    [
      Binding(.comment, "comment on the line") { screen, context in
        // On a heading, the comment goes to the line of code that follows it.
        let places = (screen.cursor..<screen.cursor + 4).lazy.compactMap(screen.place)
        guard let place = places.first, let handoff = screen.seen.work.handoff?.id else {
          return [.say("Go to a line of code first.")]
        }
        return [.open(FormView(LineCommentForm(at: place, of: screen.seen, handoff: handoff, in: context)))]
      }.hinted("comment").unavailable("You can comment on a line only while the task waits for your review.") {
        screen, _ in
        !screen.seen.status.isHandoff
      }
    ],
    specKeys,
    [
      Binding(scope) { screen, _ in screen.show(screen.nextScope) }.hinted { screen, _ in
        screen.diff?.isOfSpec == true && screen.nextScope == .own ? "code" : screen.nextScope?.hint
      }
      .unavailable("There is nothing else to compare the code with.") { screen, _ in screen.nextScope == nil },
      Binding([(nextFile, 1), (previousFile, -1)], "go to the next or previous file") { screen, step, _ in
        screen.goToFile(by: step)
      }.hinted("file") { screen, _ in screen.diff?.files.count ?? 0 > 1 }.asNavigation(),
      Binding(files) { screen, _ in
        screen.hasToggledFiles.toggle()
        return []
      }.hinted("files") { screen, context in
        context.screen.width < DiffLayout.sidebarScreenWidth && screen.diff?.isOfSpec != true
      },
      Binding(.search) { screen, _ in
        screen.search = TextField()
        screen.isTyping = true
        return []
      }.hinted("search") { screen, _ in screen.diff?.files.isEmpty == false },
      Binding([(nextFind, 1), (previousFind, -1)], "go to the next or previous match") { screen, step, context in
        screen.find(from: screen.cursor + step, step: step, in: context)
      }
      .hinted("match").asNavigation().unavailable("Search for something first.") { screen, _ in
        screen.search.text.isEmpty
      },
      Binding.sideways("scroll sideways") { screen, step, _ in
        screen.shift = (screen.shift + 16 * step).clamped(below: 16_000)
        screen.wraps = screen.wraps && screen.shift == 0
        return []
      },
      Binding(moreContext) { screen, _ in screen.showMoreContext() }.hinted("context") { screen, _ in
        screen.diff?.files.isEmpty == false && screen.changes?.scope != .spec
      },
      Binding(wrap) { screen, _ in
        screen.wraps.toggle()
        screen.shift = 0
        return []
      }.hinted("wrap") { screen, _ in screen.diff?.files.isEmpty == false && screen.changes?.scope != .spec },
    ], Binding.vertical("go to a line") { $0.move($1, in: $2) },
    [
      Binding(refresh) { screen, _ in [screen.load()] }, .openLink, .copyID, .palette, .help,
      .addBesideTask(.addFromDiff), .back(.back.on(.escape, "q", "d")),
    ])

  static let searchKeys: KeyTable<DiffScreen> = KeyTable(
    .diffSearch, takesText: true,
    [
      Binding(.keepSearch) { screen, context in
        screen.isTyping = false
        return screen.find(from: screen.cursor, step: 1, in: context)
      }.hinted("find"),
      Binding(.clearSearch) { screen, _ in
        screen.isTyping = false
        screen.search = TextField()
        return []
      }.hinted("clear"),
    ])
}

extension ReviewService.Scope {
  fileprivate var hint: String {
    switch self {
    case .own: "all changes"
    case .spec: "whole spec"
    case .specSinceSendBack: "what is new"
    case .wholeMerge: "with other commits"
    case .sinceApproval, .sinceSendBack: "what is new"
    case .since: "what just changed"
    }
  }
}
