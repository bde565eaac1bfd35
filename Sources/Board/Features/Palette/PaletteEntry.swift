import TransitDomain
import TransitPresentation

/// One thing that the palette can do.
struct PaletteEntry: Sendable {
  /// The action's name, by which `PaletteSearch` knows other words for it.
  let name: String
  let title: String
  var key: String = ""
  /// Why it cannot run now.
  var refusal: String?
  /// Whether it is listed only if its very name is typed.
  var isHidden: Bool = false
  let directives: [Directive]
}

/// Stands for a view's selection, so that an action on tasks also works in a view that has no key for it.
private struct Selection: TaskSelecting {
  static let table: KeyTable<Selection> = KeyTable(
    .board,
    [
      .edit, .markDone, .delete, .pickStatus, .moveOneColumn, .changePriority, .abandonOrRestore, .commentOrAnswer,
      .editComment, .deleteComment, .copyID, .openLink, .diff, .queue, .start, .plan, .release, .attach, .shell, .chain,
    ],
    Binding.verdicts, Binding.undoAndRedo)

  let task: TaskSummary?
}

extension App {
  /// The actions of the view in front, then those for its task, then those of the board and of the program.
  var paletteEntries: [PaletteEntry] {
    let own = entries(stack.front.view.keyRows(in: context), showsKeys: true) { [.perform($0)] }
    // A page or the help has no task of its own, and is about the one behind it.
    let behind = stack.layers.last { $0.view.presentation != .dialog }?.view
    let selection = Selection(task: (behind as? any TaskSelecting)?.task)
    let onTask = entries(Selection.table.bindings.map { ($0.row, $0.unavailableReason(selection, context)) }) {
      action in
      var owner = selection
      return Selection.table.perform(action, on: &owner, in: context) ?? []
    }
    let ofBoard = entries(stack.layers[0].view.keyRows(in: context).filter { !$0.row.isNavigation }) { action in
      [.change { $0.stack.closeAllButRoot() }, .announce(.uncovered), .perform(action)]
    }
    var names: Set<String> = [Action.palette.name, Action.quit.name, Action.agentMenu.name]
    let all = own.acting + onTask.acting + ofBoard.acting + ofProgram + own.moving
    return all.filter { names.insert($0.name).inserted } + [.quit]
  }

  private var ofProgram: [PaletteEntry] {
    let themes = Theme.allCases.map { Menu.Entry(title: $0.rawValue, directives: SettingsScreen.save($0)) }
    return [
      PaletteEntry(
        name: "new-project", title: "create a project", directives: [.openWith { FormView(ProjectForm(nil, in: $0)) }]),
      PaletteEntry(name: "projects", title: "edit, archive or delete a project", directives: [.open(SettingsScreen())]),
      PaletteEntry(name: "theme", title: "choose a theme", directives: [.open(Menu("Theme", themes))]),
      PaletteEntry(name: "remote", title: "set up sync", directives: [.openWith { FormView(RemoteForm(in: $0)) }]),
      PaletteEntry(
        name: "report", title: Action.report.title, directives: [.open(ReportScreen(search: SearchField()))]),
      PaletteEntry(
        name: "deleted", title: "restore a deleted task", directives: [.openWith(CompletedScreen.ofDeletedTasks)]),
      PaletteEntry(
        name: "transfer", title: "import or export tasks",
        refusal: "Run `transit import FILE` or `transit export` in a shell.", directives: []),
    ]
  }

  private func entries(
    _ rows: [(row: KeyRow, refusal: String?)], showsKeys: Bool = false, running directives: (Action) -> [Directive]
  )
    -> (acting: [PaletteEntry], moving: [PaletteEntry])
  {
    func entries(isNavigation: Bool) -> [PaletteEntry] {
      rows.filter { $0.row.isNavigation == isNavigation }.flatMap {
        row, refusal in
        row.actions.map { action in
          PaletteEntry(
            name: action.name, title: row.actions.count == 1 ? row.meaning : action.title,
            key: showsKeys ? context.key(action) : "", refusal: refusal,
            isHidden: row.isAboutAgents && !context.hasAgents,
            directives: refusal == nil ? directives(action) : [])
        }
      }
    }
    return (entries(isNavigation: false), entries(isNavigation: true))
  }
}

extension PaletteEntry {
  static let quit: PaletteEntry = PaletteEntry(name: Action.quit.name, title: Action.quit.title, directives: [.quit])
}
