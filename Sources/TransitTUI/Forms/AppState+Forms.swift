import TerminalKit
import TransitCore
import TransitServices

extension AppState {
  mutating func perform(_ action: Action, in current: Form) -> [Effect] {
    var form = current
    switch action {
    case .next, .previous: form.moveFocus(by: action == .next ? 1 : -1)
    case .remove: form.removePair()
    case .externalEditor: return form.fields.first(where: \.isMultiline).map { [.openEditor($0.text)] } ?? []
    case .confirm, .save: return form.isBusy ? [] : submit(form)
    case .cancel:
      guard form.isChanged, !form.isBusy else { return closeTop() }
      layers.append(.page(Page(content: .discard)))
      return []
    default: break
    }
    replaceTop(with: .form(form))
    return []
  }

  /// - Parameter preferred: The project to start on, ahead of the usual guesses.
  mutating func openAddForm(preferred: UUID? = nil, projects known: [Project]? = nil) {
    let projects = known ?? activeProjects
    guard !projects.isEmpty else { return layers.append(.page(Page(content: .needsProject))) }
    let start = quickAdd ?? QuickAdd()
    let filtered = board.filter.projectIDs.count == 1 ? board.filter.projectIDs.first : nil
    let guesses = [preferred, start.project, filtered, checkoutProject, settings.lastProject]
    let project = guesses.first { guess in projects.contains { $0.id == guess } } ?? nil
    let type = board.filter.types.count == 1 ? board.filter.types.first : nil
    let values = QuickAdd(
      project: project, type: type ?? start.type, description: start.description, metadata: start.metadata)
    layers.append(.form(.add(projects: projects, start: values)))
  }

  /// Keeps the project pickers of open forms up to date.
  mutating func refreshForms() {
    for index in layers.indices {
      guard case .form(var form) = layers[index] else { continue }
      form.offer(overview.projects)
      layers[index] = .form(form)
    }
  }

  mutating func takeEditedText(_ text: String) {
    guard case .form(var form) = layers.last else { return }
    form.setLongText(text)
    replaceTop(with: .form(form))
  }

  mutating func added(_ created: DetailedTask) -> [Effect] {
    let task = created.task.summary
    addedTask = created
    board.select(task.id)
    say("Added \(task.label)" + (board.fullFilter.matches(task) ? "" : ", which the filter or search hides"))
    return [.rememberProject(task.projectID), .load] + closeTop()
  }

  mutating func saved(_ project: Project) -> [Effect] {
    guard case .form(let form) = layers.last, case .project(_, let thenAddsTask) = form.purpose else { return [.load] }
    layers.removeLast()
    if thenAddsTask { openAddForm(preferred: project.id, projects: [project]) }
    if case .settings = layers.last {
      let all = (overview.projects.filter { $0.id != project.id } + [project]).byName
      replaceTop(with: .settings(SettingsScreen(selected: SettingsScreen.ordered(all).firstIndex(of: project) ?? 0)))
    }
    say("Saved \(project.name)")
    return [.load]
  }

  mutating func joined(_ summary: [String]) -> [Effect] {
    if case .form(let form) = layers.last, form.isBusy { layers.removeLast() }
    if case .form = layers.last {
      say(summary.first ?? "")
    } else {
      layers.append(.page(.message(title: "Sync", summary)))
    }
    return [.load]
  }

  mutating func askAboutConflict(_ theirs: [TaskField], current: TaskRecord) {
    layers.append(.page(Page(content: .conflict(theirs: theirs, current: current))))
  }

  /// Saves the form over the task as it is now, less the fields that the person yields.
  mutating func resolve(current: TaskRecord, yielding: [TaskField]) -> [Effect] {
    guard case .form(let form) = layers.last, case .editTask(let base) = form.purpose,
      let edit = try? form.taskEdit(since: base)
    else { return [] }
    return [.saveTask(yielding.reduce(edit) { $0.leavingOut($1) }, base: current)]
  }

  private mutating func submit(_ current: Form) -> [Effect] {
    var form = current
    switch form.purpose {
    case .addTask(let metadata):
      guard let project = form.project else { return [] }
      let task = NewTask(
        project: .id(project.id), name: form.text(.name), type: form.type, description: form.text(.description),
        metadata: metadata)
      return [.createTask(task)]
    case .editTask(let base):
      do {
        let edit = try form.taskEdit(since: base)
        return edit.isEmpty ? closeTop() : [.saveTask(edit, base: base)]
      } catch {
        form.fail(error)
        replaceTop(with: .form(form))
        return []
      }
    case .comment(let task): return [.updateTask(task, TaskEdit(comment: form.text(.comment)), .form)]
    case .project(let project, _): return [.saveProject(project?.id, form.projectEdit(since: project))]
    case .remote:
      guard form.isChanged else { return closeTop() }
      form.isBusy = true
      replaceTop(with: .form(form))
      return [.setRemote(form.text(.remote))]
    }
  }
}
