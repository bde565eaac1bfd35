import JSONKit
import SystemKit
import TerminalKit
import TransitAPI
import TransitApplication
import TransitDomain
import TransitPresentation

extension Command {
  static var clean: Command {
    let tasks = Parameter.operands(.task, required: false)
    let yes = Parameter.flag("yes", help: "remove all that is listed, without asking")
    return Command(
      "clean", "List the worktrees, branches and files that Transit has kept, and remove those that you confirm",
      takes: [tasks.form, yes.form], examples: ["clean", "clean 42 --yes"]
    ) { call in
      let service = call.workspace.cleanUp
      let actor = try call.workspace.actor()
      let items = try service.keptItems(of: call[tasks], for: actor)
      let asks = call.canAsk
      var rows: [JSON] = []
      for item in items {
        if !call.wantsJSON { try call.console.print(item.lines(call.console)) }
        let isRemoved = try item.isRemovable && (call[yes] || (asks && call.console.confirms("Remove it?")))
        if isRemoved { try service.remove(item) }
        if isRemoved, !call.wantsJSON { call.confirm(.null, "  Removed.") }
        rows.append(ReviewJSON.kept.json((item, isRemoved)))
      }
      if items.isEmpty, !call.wantsJSON { call.console.note("Transit has kept nothing.") }
      if !asks, try !call[yes], !call.wantsJSON, items.contains(where: \.isRemovable) {
        call.console.note("Nothing was removed. Add --yes to remove these.")
      }
      call.confirm(.array(rows), [])
    }
  }

  static var cleanUp: Command {
    let retry = Parameter.flag("retry", help: nil)
    return Command(
      "clean-up", "Clean up after finished tasks, and push again", takes: [retry.form], examples: [], hidden: true
    ) {
      try $0.workspace.cleanUp.run(usesNetwork: true, retriesNow: $0[retry])
    }
  }
}

extension Invocation {
  /// Cleans up after a write that may have ended a task or a claim, and says what that did.
  func cleanUp() {
    // The clean-up may stop the very agent that is calling.
    guard Environment["TRANSIT_CLAIM"] == nil else { return workspace.cleanUp.runInBackground() }
    afterSaving {
      let summaries = try workspace.cleanUp.run(usesNetwork: false).compactMap(\.summary)
      workspace.cleanUp.runInBackground()
      if wantsJSON { summaries.forEach(console.note) } else { try console.print(summaries.map { Line($0) }) }
    }
  }
}

extension KeptItem {
  fileprivate func lines(_ console: Console) -> [Line] {
    let palette = console.palette
    let task = listed.task
    let measure = size.map(Self.text(ofBytes:)) ?? commit.map { "at " + $0.shortHash } ?? ""
    let title =
      Line(task.fullLabel + "  ", palette.accent) + Line("\(kind.rawValue) \(name)  ")
      + Line(measure, palette.secondary)
    let advice = isRemovable ? "" : " It stays, unless you name its task and no other needs it."
    return [title]
      + palette.paragraph(reason + advice, palette.secondary, width: console.layoutWidth - 2).map { .spaces(2) + $0 }
  }

  private static func text(ofBytes count: Int) -> String {
    let (size, unit) = [(1 << 30, "GB"), (1 << 20, "MB")].first { count >= $0.0 } ?? (1 << 10, "KB")
    return count >= 10 * size || unit == "KB"
      ? "\(count / size) \(unit)" : "\(count / size).\(count % size * 10 / size) \(unit)"
  }
}
