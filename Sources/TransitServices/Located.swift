import TransitCore

/// A task with its project.
package struct Located<Task: Sendable & Equatable>: Sendable, Equatable {
  package let task: Task
  package let project: Project
}
