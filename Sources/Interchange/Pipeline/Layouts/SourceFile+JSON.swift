import JSONKit
import TransitDomain

extension SourceFile {
  mutating func readJSON(_ lists: JSONLists, progress: (Int) -> Void) throws(TransitError) {
    var lines = LineCounter(lists.bytes)
    do {
      if format == .transit { try checkVersion(lists.surrounding("version")) }
      let board = format == .trello ? try TrelloBoard(lists, account: account) : nil
      for entry in lists.entries {
        progress(entry.cursor.offset)
        try read(entry, line: lines.line(at: entry.cursor.offset), on: board)
      }
      if let total = try lists.surrounding("totalCount").int ?? lists.surrounding("total").int,
        total > lists.entries.count
      {
        account.note(
          "The file says that there are \(total) records, and holds \(lists.entries.count). Export it with a higher limit."
        )
      }
      let used = format == .transit ? ["format", "version"] : board == nil ? [] : TrelloBoard.usedKeys
      for (title, cursor) in lists.surroundings where try !used.contains(title) && cursor.value().hasContent {
        account.leaveOut(board == nil ? title : "board." + title)
      }
    } catch {
      throw TransitError(error)
    }
    if format == .beads { SourceRecord.settleBeadsProjects(of: &records) }
  }

  private mutating func read(_ entry: JSONLists.Entry, line: Int, on board: TrelloBoard?) throws {
    let json = try entry.cursor.value()
    guard let object = json.object else { throw TransitError.broken(line: line, "a record must be a JSON object") }
    if let key = object.repeatedKey { throw TransitError.broken(line: line, "the key \(key.quoted) is there twice") }
    if try readTransit(json, in: entry.path.last, line: line) { return }
    var record = SourceRecord(line: line, account: account)
    var reasonToSkip: String?
    switch format {
    case .taskwarrior: reasonToSkip = record.readTaskwarrior(object)
    case .github: reasonToSkip = record.readGitHub(json)
    case .githubProjects: record.readProjectItem(json)
    case .beads: reasonToSkip = record.readBeads(object)
    case .jira: record.readJira(json)
    case .taskmaster: record.readTaskMaster(object, tag: entry.path.dropLast().last)
    case .trello: reasonToSkip = board?.read(json, into: &record)
    default: try readPlain(object, of: entry, into: &record)
    }
    if let reasonToSkip { return account.skip(reasonToSkip) }
    record.former = FormerIdentity(object)
    records.append(record)
  }

  private func readPlain(_ object: JSONObject, of entry: JSONLists.Entry, into record: inout SourceRecord)
    throws(TransitError)
  {
    record.readPlain(object)
    guard record[.name] != nil || object.keys.contains(where: { account.column($0).field == .name }) else {
      throw .noName(among: object.keys, line: record.line)
    }
    if entry.path.first == "projects" {
      record.add(entry.group, as: .project, from: "projects")
    } else if record[.status] == nil, record.isTicked == nil {
      record.readList(entry.group, from: "list")
    } else {
      record.add(entry.group, as: .metadata, from: "list")
    }
    // Lists may be called after the status of their tasks.
    guard let list = entry.path.last, list != "todos", list != "tasks", record[.status] == nil,
      account.status(list) != nil
    else { return }
    record.add(list, as: .status, from: "the list's key")
  }
}

extension SourceRecord {
  /// Reads an object of no particular tool. If it has no name, that may be one level down, as in `fields` or `node`.
  mutating func readPlain(_ object: JSONObject) {
    func hasName(_ object: JSONObject) -> Bool { object.keys.contains { account.column($0).field == .name } }
    let own: [String: SourceField] = ["history": .ignore, "projectId": .ignore]
    let holders = ["fields", "node", "content", "attributes", "properties", "data", "issue", "card"]
    guard !hasName(object), let holder = holders.first(where: { object[$0]?.object.map(hasName) == true }),
      let inner = object[holder]?.object
    else {
      return read(object, as: own)
    }
    read(inner + JSONObject(object.members.filter { $0.key != holder }.map { ($0.key, $0.value) }), as: own)
  }
}
