import TransitCore
import TransitServices
import TransitSync
import TransitWorkspace

extension Workspace {
  /// Carries out an effect that needs only the services, and returns what came of it.
  package func events(for effect: Effect, zone: Zone) -> [Event] {
    do { return try perform(effect, zone: zone).map { [$0] } ?? [] } catch {
      return [effect == .load ? .loadFailed(error) : .failed(error, effect)]
    }
  }

  private func perform(_ effect: Effect, zone: Zone) throws(TransitError) -> Event? {
    switch effect {
    case .load: return .loaded(try tasks.overview(), try settings.load(), try sync.status())
    case .loadTask(let id, let purpose): return .taskLoaded(try tasks.detail(.id(id)), purpose)
    case .loadFinished(let filter, let limit):
      let found = try tasks.finished(filter, limit: limit)
      return .finishedLoaded(found.tasks, total: found.total)
    case .countOlder(let filter): return .olderCounted(try tasks.finished(filter, limit: 0, olderOnly: true).total)
    case .loadReport(let period, let filter): return .reportLoaded(try tasks.report(period, zone: zone, filter: filter))
    case .createTask(let draft): return .taskCreated(try tasks.create(draft, by: user))
    case .updateTask(let id, let edit, let kind): return .taskWritten(try tasks.update(.id(id), edit, by: user), kind)
    case .restoreTask(let id, let seen):
      return .taskWritten(
        try tasks.update(.id(id), TaskEdit(status: StatusEngine.restoredStatus), ifStatus: seen, by: user), .move)
    case .saveTask(let edit, let base):
      do {
        return .taskWritten(
          try tasks.update([TaskUpdate(.id(base.id), edit, basedOn: base.summary)], by: user)[0], .form)
      } catch {
        guard case .editClash(let theirs, _) = error else { throw error }
        return .conflict(theirs: theirs, current: try tasks.detail(.id(base.id)).task)
      }
    case .revert(let step, let own, let kind): return .taskWritten(try tasks.revert(step, own: own, by: user)[0], kind)
    case .saveProject(let id?, let edit): return .projectSaved(try projects.update(.id(id), edit, by: user).project)
    case .saveProject(nil, let edit): return .projectSaved(try projects.create(edit, by: user).project)
    case .saveTheme(let theme): try settings.update { $0.theme = theme }
    case .rememberProject(let id): try settings.update { $0.lastProject = id }
    case .setSyncEnabled(let isEnabled): try sync.setEnabled(isEnabled)
    case .setRemote, .syncNow, .openEditor, .copy, .redraw, .suspend, .quit: break
    }
    return nil
  }
}
