import TransitApplication
import TransitDomain

/// Turns a file of any known format into one batch of tasks for the store, or refuses all of it. It writes nothing.
///
/// An import has these steps:
///
/// 1. `TextDecoding` converts the file to UTF-8, and `FileLayout` asks each `ImportFormat` whether the file is its own.
/// 2. That format's `FormatReader` fills in a `SourceRecord` for each task, with the values as the source spells them.
/// 3. `StatusReader` and `DateReader` interpret statuses and dates, looking at the whole file.
/// 4. `Origins` gives each record a key by which a second import recognises it.
/// 5. `LinkResolver` finds the records that its links name, and `TaskConverter` turns it into a task of the batch.
///
/// Every step records what it used and what it left out in the `ImportLog`, which the user sees afterwards.
package struct Importer {
  package struct Plan {
    package let format: ImportFormat
    package let batch: ImportBatch
    package let log: ImportLog
  }

  /// The file's format, or nil to recognise it from the content.
  package var format: ImportFormat?
  /// The project for records that name none.
  package var project: ProjectReference?
  /// The project for records that name none, if `project` is nil and the format suggests none either.
  package var lastResortProject: ProjectReference?
  /// The names of projects by id, for `project` and `lastResortProject`.
  package var projectNames: [UUID: String] = [:]
  package var dateOrder: DateOrder?
  /// The name of the file's encoding, as `iconv` knows it.
  package var encoding: String?
  /// The user's mapping from the file's words to statuses.
  package var statuses: [String: Status] = [:]
  /// The user's mapping from the file's column titles to fields.
  package var columns: [String: SourceField] = [:]

  private let zone: Zone
  private let now: Timestamp
  private let user: Author

  package init(zone: Zone, now: Timestamp, user: Author) {
    self.zone = zone
    self.now = now
    self.user = user
  }

  /// Reads a source and returns what importing it would add.
  /// - Parameter progress: Told how far the work is, from 0 to 1.
  package func plan(_ source: ImportSource, progress: @escaping (Double) -> Void = { _ in }) throws(TransitError)
    -> Plan
  {
    let log = ImportLog(columns: columns, statuses: statuses, encoding: encoding)
    var file: SourceFile
    do {
      file = try SourceFile(source, format: format, log: log) { progress($0 / 2) }
    } catch {
      throw TransitError(error)
    }
    if let title = log.unseenColumns.first {
      throw .importFailed(.noSuchColumn(title, known: log.uses.map(\.title)))
    }
    let statuses = try StatusReader(format: file.format, log: log).statuses(of: &file.records)
    let converter = TaskConverter(
      format: file.format, dates: try DateReader(for: file.records, order: dateOrder, zone: zone), now: now, user: user)
    var origins = Origins(format: file.format)
    var places: [String: (line: Int, name: String?, task: Int)] = [:]
    let resolver = LinkResolver(for: file.records, statuses: statuses, format: file.format)
    var links: [ImportBatch.Link] = []
    // For each record, the position of its task in the batch.
    var positions: [Int] = []
    // Each record is removed as it is converted, so that a large file is not held in memory twice.
    file.records.reverse()
    file.batch.tasks.reserveCapacity(statuses.count)
    for index in statuses.indices {
      var record = file.records.removeLast()
      do {
        // A project called "None" is no project. It stays in the origin, so that an earlier import is still recognised.
        let written = try record[.project].map { try Limits.name($0, called: "project name") }
        let project = try project(of: record)
        let origin = origins.origin(of: record, inProject: written ?? name(of: project))
        let formerOrigin = origins.formerOrigin(of: record, inProject: (self.project ?? lastResortProject).map(name))
        positions.append(places[origin]?.task ?? file.batch.tasks.count)
        if let earlier = places.updateValue((record.line, record[.name], positions[index]), forKey: origin) {
          guard earlier.name == record[.name] else {
            throw RecordProblem.repeatedID(earlierLine: earlier.line)
          }
          log.skip("repeats an earlier record")
          continue
        }
        links += resolver.links(of: &record, at: index)
        var task = try converter.task(from: record, status: statuses[index], project: project, origin: origin)
        task.formerOrigin = formerOrigin == origin ? nil : formerOrigin
        file.batch.tasks.append(task)
      } catch {
        let problem = error as? RecordProblem ?? .refused(TransitError(error))
        throw .importFailed(.invalidRecord(problem, at: record.place))
      }
      progress(0.5 + Double(index) / Double(2 * statuses.count))
    }
    file.batch.links = links.map { ImportBatch.Link(later: positions[$0.later], earlier: positions[$0.earlier]) }
    file.batch.projectDescription = "Imported from \(file.format.title)."
    return Plan(format: file.format, batch: file.batch, log: log)
  }

  private func project(of record: SourceRecord) throws -> ProjectReference {
    let named = record[.project].flatMap {
      Vocabularies.isEmptyWord($0, under: "project") ? nil : ProjectReference.name($0)
    }
    let hinted = record.fallbackProject.map(ProjectReference.name)
    guard let reference = named ?? project ?? hinted ?? lastResortProject else {
      throw RecordProblem.noProject
    }
    guard case .name(let name) = reference else { return reference }
    return .name(try Limits.name(name, called: "project name"))
  }

  private func name(of project: ProjectReference) -> String {
    switch project {
    case .name(let name): name.trimmed
    case .id(let id): projectNames[id] ?? id.text
    }
  }
}
