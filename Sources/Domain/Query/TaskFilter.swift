/// The one task filter, shared by the board, the command line and the intents. Conditions combine with AND.
package struct TaskFilter: Equatable, Sendable {
  /// The statuses to include. For this and the other sets, an empty set filters nothing out.
  package var statuses: Set<Status>
  package var excludedStatuses: Set<Status> = []
  package var types: Set<TaskType>
  package var priorities: Set<Priority> = []
  package var projectIDs: Set<UUID> = []
  package var milestone: Milestone?
  package var unfinishedOnly: Bool
  package var search: SearchText
  package var query: Query = Query()

  package init(statuses: Set<Status> = [], types: Set<TaskType> = [], unfinishedOnly: Bool = false, search: String = "")
  {
    self.statuses = statuses
    self.types = types
    self.unfinishedOnly = unfinishedOnly
    self.search = SearchText(search)
  }

  /// Whether a done or abandoned task could match.
  package var reachesFinishedTasks: Bool {
    query.asksForDeleted || (!query.excludesFinished && (allows(.done) || allows(.abandoned)))
  }

  package var clue: SearchClue? { SearchClue(phrases: ([search] + query.phrases).map(\.plain)) }

  /// Returns whether the task meets every condition.
  /// - Parameter text: The task's `searchableText`, if the caller has cached it.
  package func matches(_ task: TaskSummary, text: FoldedText? = nil) -> Bool {
    guard allows(task.status), types.isEmpty || types.contains(task.type) else { return false }
    guard priorities.isEmpty || priorities.contains(task.priority) else { return false }
    guard projectIDs.isEmpty || projectIDs.contains(task.projectID) else { return false }
    guard milestone == nil || task.milestone == milestone else { return false }
    return search.matches(task) && query.matches(task, text: text)
  }

  /// Returns a test for the tasks that do not match, but would if the query's words were looked for in comments too.
  package func matchesOnlyInComments() -> (TaskSummary) -> Bool {
    var wider = self
    wider.query = query.reachingComments
    return { query.commentMatches.includes($0.id) && wider.matches($0) && !matches($0) }
  }

  private func allows(_ status: Status) -> Bool {
    guard !(unfinishedOnly && status.isTerminal), excludedStatuses.isEmpty || !excludedStatuses.contains(status) else {
      return false
    }
    return statuses.isEmpty || statuses.contains(status)
  }
}
